/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: strict-aliasing
kernel void k(global int *out) {
  float f = 1.0f;
  out[0] = *(int *)&f;
}
