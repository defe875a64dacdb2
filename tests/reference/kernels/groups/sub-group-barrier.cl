// It orders a sub-group.
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
[expect]
out = [3, 2, 1, 0, 7, 6, 5, 4]
*/
kernel void k(global int *out) {
  local int t[8];
  int i = get_local_id(0);
  t[i] = i;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = t[i ^ 3];
}
