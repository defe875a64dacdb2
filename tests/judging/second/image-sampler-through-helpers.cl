// Samplers: a sampler argument and a constant one pass through helpers, and each keeps its addressing.
// right: valid
/* cldelta
global = [3]
[args]
out = { count = 3 }
a = { width = 3, height = 1, order = "rgba", type = "signed_int8", values = [1,0,0,1, 2,0,0,1, 4,0,0,1] }
s = { addressing = "clamp", filter = "nearest", normalized = false }
[expect]
out = [304, 707, 610]
*/
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
int tap(read_only image2d_t a, sampler_t s, int x) { return read_imagei(a, s, (int2)(x, 0)).x; }
int box(read_only image2d_t a, sampler_t s, int x) { return tap(a, s, x - 1) + tap(a, s, x) + tap(a, s, x + 1); }
kernel void k(global int *out, read_only image2d_t a, sampler_t s) { out[get_global_id(0)] = 100 * box(a, s, get_global_id(0)) + box(a, edge, get_global_id(0)); }
