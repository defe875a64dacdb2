/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
*/
// invalid: barrier-divergence
kernel void k(global int *out) {
  barrier(get_local_id(0) ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);
}
