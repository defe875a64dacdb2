// Memory Ordering Rules: release increments form release sequences, and the last arrival's acquire fence sees all the data.
// right: valid
/* cldelta
global = [3]
local = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
data = { count = 3 }
n = { count = 1 }
[expect]
out = [6]
n = [3]
*/
kernel void k(global int *out, global int *data, global atomic_int *n) {
  data[get_global_id(0)] = get_global_id(0) + 1;
  if (atomic_fetch_add_explicit(n, 1, memory_order_release, memory_scope_device) == 2) { atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device); out[0] = data[0] + data[1] + data[2]; }
}
