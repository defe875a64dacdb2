// Fences: fences that name only local memory do not order global data.
// right: invalid data-race
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
data = { count = 2 }
n = { count = 1 }
*/
kernel void k(global int *out, global int *data, global atomic_int *n) {
  data[get_global_id(0)] = 7;
  atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
  if (atomic_fetch_add_explicit(n, 1, memory_order_relaxed, memory_scope_work_group) == 1) { atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_acquire, memory_scope_work_group); out[0] = data[0] + data[1]; }
}
