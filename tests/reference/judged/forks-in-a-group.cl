/* cldelta
global = [4]
local = [2]
[args]
out = { count = 4 }
x = 9.0
*/
kernel void k(global int *out, float x) {
  local int root;
  if (get_local_id(0) == 0) root = sqrt(x);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = root;
}
