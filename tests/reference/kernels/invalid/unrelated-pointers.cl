/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: bad-pointer
kernel void k(global int *out) {
  int a = 0, b = 0;
  out[0] = &a < &b;
}
