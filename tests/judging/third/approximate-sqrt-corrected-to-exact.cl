// Relative Error as ULPs: an integer root seeded by sqrt and then corrected is exact for any allowed error.
// right: valid
/* cldelta
global = [4]
local = [1]
[args]
out = { count = 4 }
in = [49, 48, 16777216, 999999]
[expect]
out = [7, 6, 4096, 999]
*/
kernel void k(global int *out, global const int *in) { int n = in[get_global_id(0)], r = (int)sqrt((float)n); if (r * r > n) r--; if ((r + 1) * (r + 1) <= n) r++; out[get_global_id(0)] = r; }
