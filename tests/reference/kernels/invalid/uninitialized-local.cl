/* cldelta
global = [4]
local = [2]
[args]
out = { count = 4 }
*/
// invalid: uninitialized
// says: work-item 2
kernel void k(global int *out) {
  local int cell;
  if (get_global_id(0) == 0) cell = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = cell;
}
