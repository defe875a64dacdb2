/* cldelta
global = [4]
local = [2]
[args]
out = { count = 4 }
*/
// invalid: data-race
// says: another work-group
kernel void k(global int *out) {
  size_t me = get_global_id(0);
  out[me] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (me == 0) out[0] = out[3];
}
