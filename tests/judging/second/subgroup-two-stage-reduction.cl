// Sub-Group Functions: a sum by sub-group, then through local memory, is the same for every size.
// right: valid
/* cldelta
global = [20]
local = [10]
options = "-cl-std=CL3.0"
[args]
out = { count = 2 }
[expect]
out = [45, 145]
*/
kernel void k(global int *out) {
  local int part[10];
  int s = sub_group_reduce_add((int)get_global_id(0));
  if (get_sub_group_local_id() == 0) part[get_sub_group_id()] = s;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_sub_group_id() == 0) {
    int t = 0;
    for (uint i = get_sub_group_local_id(); i < get_num_sub_groups(); i += get_sub_group_size()) t += part[i];
    t = sub_group_reduce_add(t);
    if (get_sub_group_local_id() == 0) out[get_group_id(0)] = t;
  }
}
