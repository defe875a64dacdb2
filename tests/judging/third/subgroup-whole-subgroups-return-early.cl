// Sub-Group Functions: only the own sub-group must meet a collective, so others may have returned.
// right: valid
/* cldelta
global = [16]
local = [16]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
[expect]
out = [1]
*/
kernel void k(global int *out) {
  if (get_sub_group_id() != get_num_sub_groups() - 1) return;
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  uint n = sub_group_scan_inclusive_add(1u);
  if (n == get_sub_group_size()) out[0] = 1;
}
