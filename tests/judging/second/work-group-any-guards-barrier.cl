// Work-group Collective Functions give one answer to the group, so a barrier under it is uniform.
// right: valid
/* cldelta
global = [4]
local = [2]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
in = [1, 2, -3, 4]
[expect]
out = [1, 2, 4, -3]
*/
kernel void k(global int *out, global const int *in) {
  local int t[2];
  int v = in[get_global_id(0)];
  if (work_group_any(v < 0)) { t[get_local_id(0)] = v; barrier(CLK_LOCAL_MEM_FENCE); v = t[1 - get_local_id(0)]; }
  out[get_global_id(0)] = v;
}
