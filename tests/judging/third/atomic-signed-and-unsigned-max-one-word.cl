// Atomic Functions: a signed and an unsigned max on one word do not commute.
// right: open
/* cldelta
global = [2]
local = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) { if (get_global_id(0)) atomic_max(out, 5); else atomic_max((global uint *)out, 0x80000000u); }
