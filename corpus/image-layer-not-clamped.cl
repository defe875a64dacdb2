/* cldelta
version = 3
global = [1]

[args]
in = { width = 1, height = 1, layers = 1, order = "r", type = "signed_int32", values = [1] }
out = { count = 1, values = [0, 0, 1, 0] }

[expect]
out = [1, 0, 0, 1]
*/
// The bug: Under `CLK_ADDRESS_CLAMP`, a layer past the last reads the border, and should read the last layer.
constant sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void k(read_only image2d_array_t in, global int4 *out) {
  *out = read_imagei(in, sampler, *out);
}
