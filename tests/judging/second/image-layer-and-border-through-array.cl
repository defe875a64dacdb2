// Samplers: the addressing mode applies to x and y only, and an array index always clamps to the edge.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 3 }
a = { width = 1, height = 1, layers = 2, order = "rgba", type = "signed_int32", range = [1, 1] }
[expect]
out = [5, 1, 0]
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
kernel void k(global int *out, read_only image2d_array_t a) {
  int n = get_image_array_size(a);
  out[0] = read_imagei(a, s, (int4)(0, 0, n, 0)).x;
  out[1] = read_imagei(a, s, (int4)(0, 0, -n, 0)).x;
  out[2] = read_imagei(a, s, (int4)(0, 1, 1, 0)).w;
}
