/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: strict-aliasing
kernel void k(global int *out) {
  union { int i; float f; } u;
  float *f = &u.f;
  u.i = 1;
  out[0] = *f;
}
