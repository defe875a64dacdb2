// Image Read Functions: read_imageui with a linear sampler returns undefined values.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
a = { width = 2, height = 1, order = "rgba", type = "unsigned_int8", range = [10, 10] }
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
kernel void k(global uint4 *out, read_only image2d_t a) { out[0] = read_imageui(a, s, (float2)(1.0f, 0.5f)); }
