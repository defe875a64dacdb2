// Memory Ordering Rules: a relaxed counter orders nothing, so the second child reads its sibling's sum in a race.
// right: invalid data-race
/* cldelta
global = [2]
local = [1]
options = "-cl-std=CL2.0"
[args]
s = { count = 3 }
c = { count = 1 }
*/
kernel void k(global int *s, global atomic_int *c) { s[1 + get_global_id(0)] = get_global_id(0) + 5; if (atomic_fetch_add_explicit(c, 1, memory_order_relaxed, memory_scope_device) == 1) s[0] = s[1] + s[2]; }
