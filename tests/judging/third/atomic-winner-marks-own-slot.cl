// Atomic Functions: any item may win the compare-exchange, so any one slot is marked and the others keep their zeros.
// right: open
/* cldelta
global = [8]
local = [2]
[args]
out = { count = 8 }
f = { count = 1 }
*/
kernel void k(global int *out, global int *f) { if (atomic_cmpxchg(f, 0, 1) == 0) out[get_global_id(0)] = 1; }
