// Math Functions: fmax of +0 and -0 may be either, and a radix-sort key shows which.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 2 }
z = [0.0, -0.0]
*/
uint key(float f) { uint u = as_uint(f); return u ^ (u >> 31 ? ~0u : 0x80000000u); }
kernel void k(global uint *out, float2 z) { out[0] = key(fmax(z.x, z.y)); out[1] = key(fmin(z.x, z.y)); }
