// Memory Ordering Rules: sub-group leaders of two work-groups add to one word without atomics.
// right: invalid data-race
/* cldelta
global = [8]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
*/
kernel void k(global int *out) { int s = sub_group_reduce_add((int)get_global_id(0)); if (get_sub_group_local_id() == 0) out[0] += s; }
