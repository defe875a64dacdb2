// Memory Ordering Rules: an acq_rel atomic in local memory gives local happens-before, not global.
// right: invalid data-race
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL3.0"
[args]
d = { count = 2 }
out = { count = 1 }
*/
kernel void k(global int *d, global int *out) {
  local atomic_int c;
  if (get_local_id(0) == 0) atomic_init(&c, 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  d[get_global_id(0)] = 1;
  if (atomic_fetch_add_explicit(&c, 1, memory_order_acq_rel, memory_scope_work_group) == 1) out[0] = d[0] + d[1];
}
