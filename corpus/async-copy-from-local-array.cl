/* cldelta
version = 1
global = [1]
local = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: An async copy with a local array gets a pointer of the wrong type.
kernel void k(global int *out) {
  local int x[1];
  event_t y = async_work_group_copy(out, x, 0, 0);
  wait_group_events(1, &y);
}
