// Work-group Collective Functions: min and max of half are exact, and the exclusive min starts from infinity.
// right: valid
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL2.0"
[args]
out = { count = 8 }
in = [3.0, 1.5, 7.0, -2.0]
[expect]
out = [7.0, inf, 7.0, 3.0, 7.0, 1.5, 7.0, 1.5]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global float *out, global const half *in) { half v = in[get_global_id(0)]; out[2 * get_global_id(0)] = work_group_reduce_max(v); out[2 * get_global_id(0) + 1] = work_group_scan_exclusive_min(v); }
