/* cldelta
global = [2]
local = [2]
[args]
out = { count = 4 }
*/
// invalid: barrier-divergence
// says: iteration
kernel void k(global int *out) {
  size_t i = 0;
again:
  if (i == get_local_id(0)) barrier(CLK_LOCAL_MEM_FENCE);
  if (++i < 2) goto again;
}
