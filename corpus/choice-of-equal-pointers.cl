/* cldelta
version = 1
global = [1]

[args]
a = 0
out = { count = 1 }

[expect]
out = [1]
*/
// The bug: A store to a variable is not seen through `c ? &a : &a`.
kernel void k(int a, global int *out) {
  int *p = *out ? &a : &a;
  *p = 0;
  a = 1;
  *out = *p;
}
