/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [nan] }

[expect]
out = [nan]
*/
// The bug: `x * 0.0f` gives 0 for NaN; sums with a zero lose its sign.
kernel void k(global float *out) {
  *out *= 0.0f;
}
