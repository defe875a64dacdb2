// The atomic_compare_exchange Functions: a bounded strong loop multiplies, and each failure means another's success.
// right: valid
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
a = [1]
in = [2, 3, 5, 7]
[expect]
a = [210]
*/
kernel void k(global atomic_uint *a, global const uint *in) {
  uint e = atomic_load_explicit(a, memory_order_relaxed, memory_scope_work_group);
  for (int t = 0; t < 16; t++) if (atomic_compare_exchange_strong_explicit(a, &e, e * in[get_global_id(0)], memory_order_relaxed, memory_order_relaxed, memory_scope_work_group)) break;
}
