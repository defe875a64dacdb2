// Samplers: CLK_ADDRESS_REPEAT without normalized coordinates gives undefined coordinates.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
a = { width = 4, height = 1, order = "r", type = "float", values = [1, 2, 3, 4] }
x = 5.5
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
kernel void k(global float *out, read_only image2d_t a, float x) { out[0] = read_imagef(a, s, (float2)(x, 0.5f)).x; }
