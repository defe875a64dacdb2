// C99 6.3.1.4: a stored half overflowed to infinity, and casting that to int is undefined.
// right: invalid float-cast
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
h = { count = 1 }
x = 70000.0
*/
kernel void k(global int *out, global half *h, float x) { vstore_half_rte(x, 0, h); out[0] = (int)vload_half(0, h); }
