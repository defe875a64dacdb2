// Sub-Group Functions need only the sub-group to agree: sub-groups may loop a different number of times.
// right: valid
/* cldelta
global = [12]
local = [12]
options = "-cl-std=CL3.0"
[args]
out = { count = 12 }
[expect]
out = { count = 12, fill = 1 }
*/
kernel void k(global int *out) {
  uint n = get_sub_group_id() + 1, t = 0;
  for (uint i = 0; i < n; i++) { t += sub_group_reduce_add(1u); sub_group_barrier(CLK_LOCAL_MEM_FENCE); }
  out[get_global_id(0)] = t == n * get_sub_group_size();
}
