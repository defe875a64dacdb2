// The ATOMIC_VAR_INIT Macro: a local atomic starts in an indeterminate state.
// right: invalid uninitialized
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL3.0"
[args]
out = { count = 2 }
*/
kernel void k(global uint *out) { local atomic_uint a; atomic_fetch_or_explicit(&a, 1u, memory_order_relaxed, memory_scope_work_group); barrier(CLK_LOCAL_MEM_FENCE); out[get_global_id(0)] = atomic_load_explicit(&a, memory_order_relaxed, memory_scope_work_group); }
