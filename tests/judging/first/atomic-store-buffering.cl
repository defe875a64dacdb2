// Memory Ordering Rules: with relaxed order each load may give 0 or 1, and both may give 0.
// right: open
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL3.0"
[args]
out = { count = 2 }
a = { count = 2 }
*/
kernel void k(global int *out, global atomic_int *a) { int i = get_global_id(0); atomic_store_explicit(a + i, 1, memory_order_relaxed, memory_scope_work_group); out[i] = atomic_load_explicit(a + 1 - i, memory_order_relaxed, memory_scope_work_group); }
