// The row is 1, 2, and is read at -1 and at 2 in each mode.
// despite the doubt: with and without normalized
/* cldelta
global = [1]
[args]
image = { width = 2, height = 2, order = "r", type = "signed_int8", values = [1, 2, 3, 4] }
out = { count = 9 }
[expect]
out = [1, 2, 0, 0, 2, 1, 1, 2, 1]
*/
constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
constant sampler_t mirror = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
int2 around(read_only image2d_t image, sampler_t sampler, float scale) {
  return (int2)(read_imagei(image, sampler, (float2)(-0.5f, 0.5f) * scale).x,
                read_imagei(image, sampler, (float2)(2.5f, 0.5f) * scale).x);
}
kernel void k(read_only image2d_t image, global int *out) {
  vstore2(around(image, edge, 1), 0, out);
  vstore2(around(image, border, 1), 1, out);
  vstore2(around(image, repeat, 0.5f), 2, out);
  vstore2(around(image, mirror, 0.5f), 3, out);
  out[8] = read_imagei(image, border, (int2)(9, 9)).w;
}
