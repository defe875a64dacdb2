/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
*/
// invalid: async-copy
kernel void k(global int *out) {
  local int tile[4];
  event_t e = async_work_group_copy(tile, out, get_local_id(0), 0);
  wait_group_events(1, &e);
}
