// Atomic Functions: only the item that sets a visited bit writes that node's slot, so the plain writes do not race.
// right: valid
/* cldelta
global = [6]
local = [2]
[args]
out = { count = 4 }
seen = { count = 1 }
in = [1, 3, 1, 0, 3, 1]
[expect]
out = [10, 11, 0, 13]
seen = [11]
*/
kernel void k(global int *out, global uint *seen, global const int *in) { int n = in[get_global_id(0)]; if (!(atomic_or(seen, 1u << n) & (1u << n))) out[n] = 10 + n; }
