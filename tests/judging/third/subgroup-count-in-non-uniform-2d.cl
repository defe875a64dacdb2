// Work-Item Functions: sub-group sizes sum to each group's own size, also in the smaller groups at the edge.
// right: valid
/* cldelta
global = [5,3]
local = [4,2]
options = "-cl-std=CL2.0"
[args]
out = { count = 4 }
[expect]
out = [8, 2, 4, 1]
*/
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
kernel void k(global int *out) { if (get_sub_group_local_id() == 0) atomic_add(out + get_group_id(1) * 2 + get_group_id(0), (int)get_sub_group_size()); }
