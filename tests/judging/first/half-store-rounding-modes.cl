// Vector Data Load and Store: each vstore_half rounding mode is exact, also on overflow and below the least subnormal.
// right: valid
/* cldelta
global = [3]
[args]
out = { count = 12 }
in = [70000.0, "-0x1p-30f", "0x1.002p0f"]
[expect]
out = [inf, 65504.0, inf, 65504.0, -0.0, -0.0, -0.0, "-0x1p-24f", 1.0, 1.0, 1.0009765625, 1.0]
*/
kernel void k(global half *out, global const float *in) {
  size_t i = get_global_id(0);
  vstore_half_rte(in[i], 4 * i, out); vstore_half_rtz(in[i], 4 * i + 1, out);
  vstore_half_rtp(in[i], 4 * i + 2, out); vstore_half_rtn(in[i], 4 * i + 3, out);
}
