// Addressing and Filter Modes: linear filtering has no stated precision, and hardware uses 8-bit weights.
// right: open
/* cldelta
global = [4]
[args]
out = { count = 4 }
a = { width = 2, height = 1, order = "r", type = "float", values = [-1000, 1000] }
in = [0.501, 0.8333, 1.001, 1.499]
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
kernel void k(global float *out, read_only image2d_t a, global const float *in) { out[get_global_id(0)] = read_imagef(a, s, (float2)(in[get_global_id(0)], 0.5f)).x; }
