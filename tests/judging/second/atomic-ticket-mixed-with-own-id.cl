// Atomic order is free: the tickets are a permutation, but their sum weighted by id is not fixed.
// right: open
/* cldelta
global = [4]
local = [1]
[args]
c = { count = 2 }
*/
kernel void k(global uint *c) { atomic_add(c + 1, atomic_inc(c) * (uint)get_global_id(0)); }
