// Sub-Group Functions: all work-items of a sub-group must reach the reduction (any size above 1).
// right: invalid barrier-divergence
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
*/
kernel void k(global int *out) { int v = get_global_id(0); if (get_sub_group_local_id() & 1) v = sub_group_reduce_add(v); out[get_global_id(0)] = v; }
