// Samplers: all samplers used with one image in a kernel must agree on normalized coordinates.
// right: invalid sampler-mismatch
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 2 }
a = { width = 2, height = 1, order = "rgba", type = "float", range = [0, 1] }
s = { addressing = "clamp_to_edge", filter = "nearest", normalized = true }
*/
constant sampler_t plain = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void k(global float *out, read_only image2d_t a, sampler_t s) {
  out[0] = read_imagef(a, s, (float2)(0.75f, 0.5f)).x; out[1] = read_imagef(a, plain, (float2)(0.75f, 0.5f)).x;
}
