// Memory Ordering Rules: work-group scope is not inclusive between two groups, so the atomics themselves race.
// right: invalid data-race
/* cldelta
global = [2]
local = [1]
options = "-cl-std=CL3.0"
[args]
n = { count = 1 }
*/
kernel void k(global atomic_int *n) { atomic_fetch_add_explicit(n, 1, memory_order_relaxed, memory_scope_work_group); }
