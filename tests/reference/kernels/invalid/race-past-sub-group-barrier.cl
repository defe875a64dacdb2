// invalid: data-race
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
*/
kernel void k(global int *out) {
  local int t[8];
  int i = get_local_id(0);
  t[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  t[i] = i;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = t[i ^ 4];
}
