// The last group has two work-items.
/* cldelta
global = [5]
local = [3]
options = "-cl-std=CL3.0"
[args]
out = { count = 5 }
[expect]
out = [3323, 3323, 3323, 2327, 2327]
*/
kernel void k(global int *out) {
  int i = get_global_id(0);
  out[i] = 1000 * get_local_size(0) + 100 * get_enqueued_local_size(0) + 10 * get_num_groups(0) +
           work_group_reduce_add(i);
}
