// Memory Ordering Rules: a relaxed counter orders nothing, so the last arrival's read of the other slot races.
// right: invalid data-race
/* cldelta
global = [2]
local = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
data = { count = 2 }
n = { count = 1 }
*/
kernel void k(global int *out, global int *data, global atomic_int *n) { data[get_global_id(0)] = 7; if (atomic_fetch_add_explicit(n, 1, memory_order_relaxed, memory_scope_device) == 1) out[0] = data[0] + data[1]; }
