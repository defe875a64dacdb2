// Image Read Functions: coord.w of a 3D read is ignored, even if NaN, and get_image_dim has w = 0.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 5 }
a = { width = 2, height = 1, depth = 3, order = "r", type = "signed_int32", range = [1, 1] }
w = nan
[expect]
out = [6, 2, 1, 3, 0]
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void k(global int *out, read_only image3d_t a, float w) { out[0] = read_imagei(a, s, (float4)(1.5f, 0.5f, 7.5f, w)).x; vstore4(get_image_dim(a), 0, out + 1); }
