/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
*/
// invalid: barrier-divergence
// says: iteration
kernel void k(global int *out) {
  for (size_t i = 0; i < 4; i++)
    if (i == get_local_id(0)) barrier(CLK_LOCAL_MEM_FENCE);
}
