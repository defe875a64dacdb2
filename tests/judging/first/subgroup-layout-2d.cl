// Execution Model: the mapping of work-items to sub-groups is implementation-defined, notably in a 3 by 5 group.
// right: open
/* cldelta
global = [3, 5]
local = [3, 5]
options = "-cl-std=CL3.0"
[args]
out = { count = 15 }
*/
kernel void k(global uint *out) { out[get_global_linear_id()] = 100 * get_sub_group_id() + sub_group_reduce_max((uint)get_local_linear_id()); }
