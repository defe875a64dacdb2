/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
a = 0

[expect]
out = [nan]
*/
// The bug: `0.0f / x` gives 0, not NaN, for an `x` of 0.
kernel void k(global float *out, int a) {
  *out = 0.0f / a;
}
