// Work-Item Functions: group id times get_local_size is wrong in the short group, so two groups write the same slots.
// right: invalid data-race
/* cldelta
global = [6]
local = [4]
options = "-cl-std=CL2.0"
[args]
out = { count = 6 }
*/
kernel void k(global int *out) { out[get_group_id(0) * get_local_size(0) + get_local_id(0)] = get_global_id(0); }
