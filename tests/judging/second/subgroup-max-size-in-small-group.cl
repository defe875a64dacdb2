// Work-Item Functions: the maximum sub-group size is the device's choice, and may exceed a small group.
// right: open
/* cldelta
global = [3]
local = [3]
options = "-cl-std=CL3.0"
[args]
out = { count = 3 }
*/
kernel void k(global uint *out) { out[get_global_id(0)] = 100 * get_max_sub_group_size() + get_enqueued_num_sub_groups(); }
