/* cldelta
global = [1]
[args]
out = { count = 2 }
in = { width = 2, height = 2, order = "r", type = "float", fill = 1 }
other = { width = 2, height = 2, order = "r", type = "float", fill = 1 }
given = { normalized = true, addressing = "repeat", filter = "nearest" }
*/
// gives: CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST
// gives: CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR
// gives: addressing = "clamp_to_edge"
// gives: out[0] = read_imagef(in, (int2)
// never: normalized = false, addressing = "repeat"
constant sampler_t own = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
kernel void k(global float4 *out, read_only image2d_t in, read_only image2d_t other, sampler_t given) {
  out[0] = read_imagef(in, own, (float2)(0.75f));
  out[1] = read_imagef(other, given, (float2)(0.25f));
}
