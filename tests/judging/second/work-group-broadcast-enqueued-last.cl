// work_group_broadcast: the last id of the enqueued size is past a short last group.
// right: invalid out-of-bounds
/* cldelta
global = [5]
local = [3]
options = "-cl-std=CL3.0"
[args]
out = { count = 5 }
*/
kernel void k(global int *out) { out[get_global_id(0)] = work_group_broadcast((int)get_global_id(0), get_enqueued_local_size(0) - 1); }
