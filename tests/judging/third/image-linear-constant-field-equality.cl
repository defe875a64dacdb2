// Addressing and Filter Modes: the weights need not sum to exactly one, so filtering a flat image need not return its value.
// right: open
/* cldelta
global = [4]
local = [1]
[args]
out = { count = 4 }
a = { width = 2, height = 2, order = "rgba", type = "float", fill = 0.7 }
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
kernel void k(global int *out, read_only image2d_t a) { out[get_global_id(0)] = read_imagef(a, s, (float2)(0.13f * get_global_id(0), 0.37f)).x == 0.7f; }
