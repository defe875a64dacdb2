// The atomic_compare_exchange Functions: a loop with an update that does not commute depends on the schedule.
// right: open
/* cldelta
global = [4]
local = [1]
options = "-cl-std=CL3.0"
[args]
a = [1]
*/
kernel void k(global atomic_uint *a) { uint e = 1; for (int t = 0; t < 16; t++) if (atomic_compare_exchange_strong_explicit(a, &e, e * 10 + (uint)get_global_id(0), memory_order_relaxed, memory_order_relaxed, memory_scope_device)) break; }
