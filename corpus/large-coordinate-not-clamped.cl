/* cldelta
version = 3
global = [1]

[args]
in = { width = 2, order = "r", type = "float", values = [0.0, 1.0] }
sampler = { normalized = false, addressing = "clamp_to_edge", filter = "nearest" }
out = { count = 1 }

[expect]
out = [1.0, 0.0, 0.0, 1.0]
*/
// The bug: Under `CLK_ADDRESS_CLAMP_TO_EDGE`, a coordinate near `INT_MAX` reads the wrong edge.
kernel void k(read_only image1d_t in, sampler_t sampler, global float4 *out) {
  *out = read_imagef(in, sampler, 2147483631);
}
