/* cldelta
version = 1
global = [1]

[args]
out = { count = 2 }
a = [1.7976931348623157e+308, 0.0]

[expect]
out = [inf, 0.0]
*/
// The bug: `vstorea_half2_rtp` of `DBL_MAX` stores NaN, not infinity.
// Room for doubt: Rusticl has doubles only with `RUSTICL_FEATURES=fp64`.
kernel void k(global half *out, double2 a) {
  vstorea_half2_rtp(a, 0, out);
}
