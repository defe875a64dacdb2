/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [inf]
*/
// The bug: `tgamma(0.0f)` gives 0, not infinity.
kernel void k(global float *out) {
  *out = tgamma(0.0f);
}
