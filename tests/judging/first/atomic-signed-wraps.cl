// The atomic_fetch and modify Functions: signed arithmetic wraps silently.
// right: valid
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL3.0"
[args]
a = [2147483647, -2147483648]
[expect]
a = [-2147483647, 2147483646]
*/
kernel void k(global atomic_int *a) { atomic_fetch_add_explicit(a, 1, memory_order_relaxed, memory_scope_work_group); atomic_fetch_sub_explicit(a + 1, 1, memory_order_relaxed, memory_scope_work_group); }
