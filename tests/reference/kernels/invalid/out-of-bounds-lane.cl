/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: out-of-bounds
kernel void k(global int *out) {
  int4 v = 1;
  out[0] = v[out[1] + 4];
}
