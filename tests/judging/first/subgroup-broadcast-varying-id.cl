// Sub-Group Functions: the id of a broadcast must be the same for the whole sub-group (any size above 1).
// right: invalid bad-argument
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
*/
kernel void k(global int *out) { out[get_global_id(0)] = sub_group_broadcast((int)get_global_id(0), get_sub_group_local_id()); }
