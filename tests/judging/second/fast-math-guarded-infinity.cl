// Optimization Options: with finite math, a division that the branch never runs produces no infinity.
// right: valid
/* cldelta
global = [3]
options = "-cl-fast-relaxed-math"
[args]
out = { count = 3 }
in = [0.0, 2.0, 0.25]
[expect]
out = [-1, 0, 1]
*/
kernel void k(global int *out, global const float *in) {
  float x = in[get_global_id(0)];
  if (x < 0.001f) out[get_global_id(0)] = -1; else out[get_global_id(0)] = 1.0f / x > 2.0f;
}
