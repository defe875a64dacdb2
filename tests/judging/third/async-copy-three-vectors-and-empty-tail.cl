// Async Copies: 3-vectors copy as 4-vectors, and a copy of no elements moves nothing.
// right: valid
/* cldelta
global = [2]
local = [2]
[args]
out = { count = 2 }
in = [1, 2, 3, 4, 5, 6]
rest = 0
[expect]
out = [15, 6]
*/
kernel void k(global int *out, global const int3 *in, uint rest) {
  local int3 t[3]; event_t e[2];
  e[0] = async_work_group_copy(t, in, 2, 0); e[1] = async_work_group_copy(t + 2, in, rest, 0);
  wait_group_events(2, e); int3 v = t[1 - get_local_id(0)]; out[get_global_id(0)] = v.x + v.y + v.z;
}
