// Async Copies apply to non-uniform groups; the global offset does not move group ids.
// right: valid
/* cldelta
global = [5]
local = [3]
offset = [7]
options = "-cl-std=CL3.0"
[args]
out = { count = 5 }
in = [1, 2, 3, 4, 5]
[expect]
out = [3, 2, 1, 5, 4]
*/
kernel void k(global int *out, global const int *in) {
  local int t[3];
  size_t n = get_local_size(0);
  event_t e = async_work_group_copy(t, in + get_group_id(0) * get_enqueued_local_size(0), n, 0);
  wait_group_events(1, &e);
  out[get_global_linear_id()] = t[n - 1 - get_local_id(0)];
}
