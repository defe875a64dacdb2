/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: uninitialized
kernel void k(global int *out) {
  int2 v;
  v.x = 1;
  out[0] = v.y;
}
