// Synchronization Functions: sub_group_barrier orders local memory within a sub-group, and only some sub-groups need reach it.
// right: valid
/* cldelta
global = [16]
local = [16]
options = "-cl-std=CL3.0"
[args]
out = { count = 16 }
[expect]
out = { count = 16, fill = 5 }
*/
kernel void k(global int *out) {
  local int t[16];
  uint g = get_sub_group_id(); int v = 5;
  if (g % 2 == 0) { if (get_sub_group_local_id() == 0) t[g] = 5; sub_group_barrier(CLK_LOCAL_MEM_FENCE); v = t[g]; }
  out[get_global_id(0)] = v;
}
