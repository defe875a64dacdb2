// Fence Operations: a release fence, a relaxed counter and an acquire fence order plain data.
// right: valid
/* cldelta
global = [3]
local = [3]
options = "-cl-std=CL3.0"
[args]
d = { count = 3 }
c = [0]
out = { count = 1 }
[expect]
out = [60]
*/
kernel void k(global int *d, global atomic_int *c, global int *out) {
  d[get_global_id(0)] = 10 * (get_global_id(0) + 1);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
  if (atomic_fetch_add_explicit(c, 1, memory_order_relaxed, memory_scope_work_group) == 2) {
    atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_work_group);
    out[0] = d[0] + d[1] + d[2];
  }
}
