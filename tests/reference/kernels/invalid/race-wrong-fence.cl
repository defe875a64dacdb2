/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
*/
// invalid: data-race
kernel void k(global int *out) {
  size_t me = get_global_id(0);
  int seen = out[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (me == 0) out[0] = seen + 1;
}
