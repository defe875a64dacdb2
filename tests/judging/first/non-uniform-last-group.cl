// Work-Item Functions: the last group is smaller, and ids count from the enqueued size and the offset.
// right: valid
/* cldelta
global = [5]
local = [3]
options = "-cl-std=CL2.0"
offset = [10]
[args]
out = { count = 5 }
[expect]
out = [3320, 3320, 3320, 2321, 2321]
*/
kernel void k(global int *out) { out[get_global_id(0) - 10] = 1000 * get_local_size(0) + 100 * get_enqueued_local_size(0) + 10 * get_num_groups(0) + get_group_id(0); }
