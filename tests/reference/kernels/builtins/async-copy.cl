/* cldelta
global = [4]
local = [2]
[args]
out = { count = 4 }
in = { count = 8, range = [1, 1] }
[expect]
out = [13, 17, 21, 25]
*/
kernel void k(global int *out, global const int *in) {
  local int tile[2];
  size_t group = get_group_id(0);
  event_t copied = async_work_group_strided_copy(tile, in + 4 * group, 2, 2, 0);
  wait_group_events(1, &copied);
  tile[get_local_id(0)] += tile[get_local_id(0)] + 11;
  barrier(CLK_LOCAL_MEM_FENCE);
  copied = async_work_group_copy(out + 2 * group, tile, 2, 0);
  wait_group_events(1, &copied);
}
