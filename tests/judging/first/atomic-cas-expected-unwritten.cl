// The atomic_compare_exchange Functions: a successful exchange only reads *expected, so sharing it is no race.
// right: valid
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL3.0"
[args]
a = [3, 3]
e = [3]
[expect]
a = [8, 8]
e = [3]
*/
kernel void k(global atomic_int *a, global int *e) { atomic_compare_exchange_strong_explicit(a + get_global_id(0), e, 8, memory_order_relaxed, memory_order_relaxed, memory_scope_work_group); }
