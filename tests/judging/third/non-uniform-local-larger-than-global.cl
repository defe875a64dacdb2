// NDRange: with non-uniform groups the local size may exceed the global size, leaving one short group.
// right: valid
/* cldelta
global = [3]
local = [8]
options = "-cl-std=CL2.0"
[args]
out = { count = 3 }
[expect]
out = [831, 831, 831]
*/
kernel void k(global int *out) { out[get_global_id(0)] = 100 * get_enqueued_local_size(0) + 10 * get_local_size(0) + get_num_groups(0); }
