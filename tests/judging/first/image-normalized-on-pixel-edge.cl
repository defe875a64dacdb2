// Addressing and Filter Modes: normalized coordinates have no stated precision, so one on an edge may pick either pixel.
// right: open
/* cldelta
global = [7]
[args]
out = { count = 7 }
a = { width = 7, height = 1, order = "r", type = "signed_int32", range = [100, 100] }
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
kernel void k(global int *out, read_only image2d_t a) { out[get_global_id(0)] = read_imagei(a, s, (float2)(get_global_id(0) * 0x1.249248p-3f, 0.5f)).x; }
