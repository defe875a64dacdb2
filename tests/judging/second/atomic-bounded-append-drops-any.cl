// Atomic order is free: with room for two of four, any two values are kept.
// right: open
/* cldelta
global = [4]
local = [1]
[args]
out = { count = 2 }
n = [0]
*/
kernel void k(global int *out, global int *n) { int at = atomic_inc(n); if (at < 2) out[at] = 10 + get_global_id(0); }
