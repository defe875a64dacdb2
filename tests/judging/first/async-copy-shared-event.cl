// Async Copies: a strided and a plain copy may share one event, and one wait covers both.
// right: valid
/* cldelta
global = [2]
local = [2]
[args]
out = { count = 2 }
in = { count = 4, range = [1, 1] }
[expect]
out = [4, 7]
*/
kernel void k(global int *out, global const int *in) {
  local int t[4];
  event_t e = async_work_group_strided_copy(t, in, 2, 2, 0);
  async_work_group_copy(t + 2, in + 2, 2, e);
  wait_group_events(1, &e);
  out[get_global_id(0)] = t[get_local_id(0)] + t[2 + get_local_id(0)];
}
