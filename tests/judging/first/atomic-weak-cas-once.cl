// The atomic_compare_exchange Functions: the weak form may fail spuriously.
// right: open
/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
a = [3]
*/
kernel void k(global int *out, global atomic_int *a) { int e = 3; out[0] = atomic_compare_exchange_weak_explicit(a, &e, 4, memory_order_relaxed, memory_order_relaxed, memory_scope_work_group); }
