// Addressing and Filter Modes: CLK_ADDRESS_REPEAT wraps negative coordinates; pixel centres leave no doubt.
// right: valid
/* cldelta
global = [4]
[args]
out = { count = 4 }
a = { width = 4, height = 1, order = "r", type = "float", values = [1, 2, 3, 4] }
in = [-0.125, 1.125, -1.625, 2.625]
[expect]
out = [4, 1, 2, 3]
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
kernel void k(global float *out, read_only image2d_t a, global const float *in) { out[get_global_id(0)] = read_imagef(a, s, (float2)(in[get_global_id(0)], 0.5f)).x; }
