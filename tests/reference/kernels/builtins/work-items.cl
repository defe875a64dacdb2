/* cldelta
global = [4, 3]
local = [2, 1]
offset = [10, 20]
[args]
out = { count = 8 }
[expect]
out = [2, 1, 3, 1, 1, 2, 0, 1]
*/
kernel void k(global int *out) {
  if (get_global_id(0) != 13 || get_global_id(1) != 22) return;
  out[0] = get_work_dim();
  out[1] = get_local_id(0);
  out[2] = get_global_size(1);
  out[3] = get_group_id(0);
  out[4] = get_local_size(1);
  out[5] = get_num_groups(0);
  out[6] = get_global_id(5);
  out[7] = get_local_size(5);
}
