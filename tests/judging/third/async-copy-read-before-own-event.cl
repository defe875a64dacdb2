// Async Copies: the second tile is read after waiting only for the first copy's event.
// right: invalid data-race
/* cldelta
global = [2]
local = [2]
[args]
out = { count = 2 }
in = [1, 2, 3, 4]
*/
kernel void k(global int *out, global const int *in) {
  local int a[2], b[2];
  event_t e = async_work_group_copy(a, in, 2, 0), f = async_work_group_copy(b, in + 2, 2, 0);
  wait_group_events(1, &e); out[get_global_id(0)] = a[get_local_id(0)] + b[get_local_id(0)]; wait_group_events(1, &f);
}
