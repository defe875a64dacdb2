/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// drops: 22
// drops: cell
// drops: async_work_group_copy
// never: local int cell; out[0] = cell
kernel void k(global int *out) {
  local int cell;
  cell = 5;
  out[0] = cell;
  out[1] = 22;
  local int copy;
  event_t done = async_work_group_copy(&copy, out + 2, 1, 0);
  wait_group_events(1, &done);
  out[3] = 0;
}
