// Addressing and Filter Modes: linear filtering has no exact result, so an index truncated from it may be either neighbour.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
lut = { count = 64, range = [0, 7] }
a = { width = 2, height = 1, order = "rgba", type = "float", values = [0,0,0,0, 30,0,0,0] }
x = 0.8334
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
kernel void k(global int *out, global const int *lut, read_only image2d_t a, float x) { out[0] = lut[clamp(convert_int_sat(read_imagef(a, s, (float2)(x, 0.5f)).x), 0, 63)]; }
