// The atomic_init Function: it is not atomic, so two work-items that call it on one object race.
// right: invalid data-race
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL3.0"
[args]
out = { count = 2 }
*/
kernel void k(global int *out) { local atomic_int a; atomic_init(&a, 3); barrier(CLK_LOCAL_MEM_FENCE); out[get_global_id(0)] = atomic_load_explicit(&a, memory_order_relaxed, memory_scope_work_group); }
