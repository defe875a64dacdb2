// Addressing and Filter Modes: nearest takes floor(u), so -0.25 is the border and 1.75 is pixel 1.
// right: valid
/* cldelta
global = [3]
[args]
out = { count = 3 }
a = { width = 2, height = 1, order = "rgba", type = "float", fill = 7 }
in = [-0.25, 1.75, 2.0]
[expect]
out = [0, 7, 0]
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
kernel void k(global float *out, read_only image2d_t a, global const float *in) { out[get_global_id(0)] = read_imagef(a, s, (float2)(in[get_global_id(0)], 0.0f)).x; }
