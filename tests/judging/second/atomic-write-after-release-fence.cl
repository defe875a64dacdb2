// Fence Operations: a release fence covers only the writes before it.
// right: invalid data-race
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL3.0"
[args]
d = { count = 2 }
c = [0]
out = { count = 1 }
*/
kernel void k(global int *d, global atomic_int *c, global int *out) {
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
  d[get_global_id(0)] = 1;
  if (atomic_fetch_add_explicit(c, 1, memory_order_relaxed, memory_scope_work_group) == 1) { atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_work_group); out[0] = d[0] + d[1]; }
}
