/* cldelta
global = [1]
[args]
out = { count = 1 }
[expect]
out = [2]
*/
kernel void k(global int *out) {
  struct { char c; int i; } a, b;
  a.i = 2;
  b = a;
  out[0] = b.i;
}
