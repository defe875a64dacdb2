// Async Copies do no implicit synchronization of source data: a barrier is missing before the copy.
// right: invalid data-race
/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
*/
kernel void k(global int *out) {
  local int t[4]; t[get_local_id(0)] = get_local_id(0) + 1;
  event_t e = async_work_group_copy(out, t, 4, 0);
  wait_group_events(1, &e);
}
