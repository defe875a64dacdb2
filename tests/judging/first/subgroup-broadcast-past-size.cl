// Sub-Group Functions: an id equal to the sub-group's size is undefined behaviour.
// right: invalid bad-argument
/* cldelta
global = [3]
local = [3]
options = "-cl-std=CL3.0"
[args]
out = { count = 3 }
*/
kernel void k(global int *out) { out[get_global_id(0)] = sub_group_broadcast(7, get_sub_group_size()); }
