// atomic_compare_exchange reads and writes expected plainly, so two work-items cannot share it.
// right: invalid data-race
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL3.0"
[args]
a = [5]
e = [0]
*/
kernel void k(global atomic_int *a, global int *e) { atomic_compare_exchange_strong_explicit(a, e, 1, memory_order_relaxed, memory_order_relaxed, memory_scope_work_group); }
