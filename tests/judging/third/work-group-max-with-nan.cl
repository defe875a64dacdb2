// Work-group Collective Functions: the text does not say how max treats a NaN, and drivers use fmax or a comparison.
// right: open
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL2.0"
[args]
out = { count = 4 }
in = [nan, 1.0, 3.0, nan]
*/
kernel void k(global float *out, global const float *in) { out[get_global_id(0)] = work_group_reduce_max(in[get_global_id(0)]); }
