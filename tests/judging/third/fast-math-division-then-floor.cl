// Optimization Options: x / 41 may become a product with the reciprocal, so the floor of 41 / 41 may be 0.
// right: open
/* cldelta
global = [4]
local = [1]
options = "-cl-fast-relaxed-math"
[args]
out = { count = 4 }
in = [41.0, 82.0, 123.0, 164.0]
*/
kernel void k(global int *out, global const float *in) { out[get_global_id(0)] = (int)floor(in[get_global_id(0)] / 41.0f); }
