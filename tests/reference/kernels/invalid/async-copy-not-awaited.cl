/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
*/
// invalid: async-copy
kernel void k(global int *out) {
  local int tile[4];
  async_work_group_copy(tile, out, 4, 0);
}
