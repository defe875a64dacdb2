// Work-group Collective Functions: the order of a floating-point reduction is not fixed.
// right: open
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
in = [1e8, 1.0, -1e8, 1.0]
*/
kernel void k(global float *out, global const float *in) { out[get_global_id(0)] = work_group_reduce_add(in[get_global_id(0)]); }
