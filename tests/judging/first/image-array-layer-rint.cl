// Selecting an Image From an Image Array: the layer is rint(w), clamped, whatever the addressing mode.
// right: valid
/* cldelta
global = [4]
[args]
out = { count = 4 }
a = { width = 1, height = 1, layers = 4, order = "r", type = "float", values = [10, 20, 30, 40] }
in = [-3.0, 1.5, 2.5, 9.0]
[expect]
out = [10, 30, 30, 40]
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
kernel void k(global float *out, read_only image2d_array_t a, global const float *in) { out[get_global_id(0)] = read_imagef(a, s, (float4)(0.5f, 0.5f, in[get_global_id(0)], 0.0f)).x; }
