// Addressing and Filter Modes: linear filtering over an infinite texel is undefined behaviour, even at weight zero.
// right: invalid bad-image-access
/* cldelta
global = [1]
[args]
out = { count = 1 }
a = { width = 2, height = 1, order = "r", type = "float", values = [1.0, inf] }
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
kernel void k(global float *out, read_only image2d_t a) { out[0] = read_imagef(a, s, (float2)(0.5f, 0.5f)).x; }
