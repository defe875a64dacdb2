// Atomic Functions: bounded label propagation by atomic min between barriers reaches one fixed point in any order.
// right: valid
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 5 }
e = [3, 4, 1, 2, 2, 4, 1, 3]
[expect]
out = [0, 1, 1, 1, 1]
*/
kernel void k(global int *out, global const int2 *e) {
  local atomic_int l[5];
  if (get_local_id(0) == 0) for (int i = 0; i < 5; i++) atomic_init(l + i, i);
  int2 p = e[get_local_id(0)];
  for (int r = 0; r < 5; r++) {
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_fetch_min_explicit(l + p.x, atomic_load_explicit(l + p.y, memory_order_relaxed, memory_scope_work_group), memory_order_relaxed, memory_scope_work_group);
    atomic_fetch_min_explicit(l + p.y, atomic_load_explicit(l + p.x, memory_order_relaxed, memory_scope_work_group), memory_order_relaxed, memory_scope_work_group);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) for (int i = 0; i < 5; i++) out[i] = atomic_load_explicit(l + i, memory_order_relaxed, memory_scope_work_group);
}
