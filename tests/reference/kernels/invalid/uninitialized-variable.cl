/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: uninitialized
// says: `x`
kernel void k(global int *out) {
  int x;
  if (out[0]) x = 1;
  out[1] = x;
}
