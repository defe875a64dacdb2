// Memory Ordering Rules: a release with no acquire orders nothing, so the last work-item's reads race.
// right: invalid data-race
/* cldelta
global = [3]
local = [3]
options = "-cl-std=CL3.0"
[args]
d = { count = 3 }
c = [0]
out = { count = 1 }
*/
kernel void k(global int *d, global atomic_int *c, global int *out) {
  d[get_global_id(0)] = 1;
  if (atomic_fetch_add_explicit(c, 1, memory_order_release, memory_scope_work_group) == 2) out[0] = d[0] + d[1] + d[2];
}
