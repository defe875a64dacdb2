// Async Copies: one tile is read while a strided copy fills the other.
// right: valid
/* cldelta
global = [2]
local = [2]
[args]
out = { count = 2 }
in = { count = 6, range = [1, 1] }
[expect]
out = [6, 15]
*/
kernel void k(global int *out, global const int *in) {
  local int t[2][2]; int s = 0;
  event_t e = async_work_group_strided_copy(t[0], in, 2, 3, 0);
  for (int i = 0; i < 3; i++) {
    wait_group_events(1, &e);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < 2) e = async_work_group_strided_copy(t[(i + 1) & 1], in + i + 1, 2, 3, 0);
    s += t[i & 1][get_local_id(0)];
  }
  out[get_global_id(0)] = s;
}
