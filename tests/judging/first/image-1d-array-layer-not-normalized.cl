// Selecting an Image From an Image Array: a normalized sampler does not scale the layer.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 2 }
a = { width = 2, layers = 3, order = "r", type = "unsigned_int16", values = [1, 2, 3, 4, 5, 6] }
[expect]
out = [4, 3]
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void k(global uint *out, read_only image1d_array_t a) { out[0] = read_imageui(a, s, (float2)(0.75f, 1.0f)).x; out[1] = get_image_array_size(a); }
