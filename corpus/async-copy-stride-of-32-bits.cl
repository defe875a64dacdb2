/* cldelta
version = 1
global = [1]
local = [1]

[args]
shared = { count = 1 }
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: An async copy gets a stride of 32 bits on a 64-bit target.
kernel void k(local int *shared, global int *out) {
  event_t x = async_work_group_copy(shared, out, 0, 0);
  wait_group_events(1, &x);
}
