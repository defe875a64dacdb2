// The atomic_compare_exchange Functions: the failure order shall not be acq_rel.
// right: invalid bad-argument
/* cldelta
global = [1]
options = "-cl-std=CL2.0"
[args]
a = [3]
*/
kernel void k(global atomic_int *a) { int e = 3; atomic_compare_exchange_strong_explicit(a, &e, 4, memory_order_acq_rel, memory_order_acq_rel, memory_scope_device); }
