// Determining the Border Color: the border has alpha 1 for CL_R and alpha 0 for CL_RGBA.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 2 }
a = { width = 1, height = 1, order = "r", type = "float", values = [5] }
b = { width = 1, height = 1, order = "rgba", type = "float", values = [1, 2, 3, 4] }
[expect]
out = [0, 0, 0, 1, 0, 0, 0, 0]
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
kernel void k(global float4 *out, read_only image2d_t a, read_only image2d_t b) { out[0] = read_imagef(a, s, (int2)(-1, 0)); out[1] = read_imagef(b, s, (int2)(0, 1)); }
