// cl_intel_subgroups: shuffle_down past the maximum size reads from the second operand.
// right: valid
/* cldelta
global = [32]
local = [32]
[args]
out = { count = 32 }
[expect]
out = { count = 32, fill = 1 }
*/
#pragma OPENCL EXTENSION cl_intel_subgroups : enable
kernel void k(global int *out) { uint l = get_sub_group_local_id(), m = get_max_sub_group_size(); uint r = intel_sub_group_shuffle_down(l, l + m, 1u); out[get_global_id(0)] = get_sub_group_size() != m || r == l + 1; }
