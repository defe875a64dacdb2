// Atomic Functions: a 64-bit sum from two words, where whoever wraps the low word carries, is the same in any order.
// right: valid
/* cldelta
global = [4]
local = [2]
[args]
out = { count = 2 }
in = [4000000000, 3000000000, 2000000000, 1000000000]
[expect]
out = [1410065408, 2]
*/
kernel void k(global uint *out, global const uint *in) { uint v = in[get_global_id(0)], o = atomic_add(out, v); if (o + v < o) atomic_inc(out + 1); }
