/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
*/
// invalid: barrier-divergence
kernel void k(global int *out) {
  if (get_local_id(0)) barrier(CLK_LOCAL_MEM_FENCE);
  else barrier(CLK_LOCAL_MEM_FENCE);
}
