// Addressing and Filter Modes: a NaN coordinate is undefined behaviour, even with clamping.
// right: invalid bad-image-access
/* cldelta
global = [1]
[args]
out = { count = 1 }
a = { width = 2, height = 1, order = "r", type = "float", values = [1, 2] }
x = nan
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void k(global float *out, read_only image2d_t a, float x) { out[0] = read_imagef(a, s, (float2)(x, 0.5f)).x; }
