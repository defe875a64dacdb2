/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [-inf] }

[expect]
out = [-0.0]
*/
// The bug: `fract(-INFINITY)` gives +0, not -0.
kernel void k(global float *out) {
  *out = fract(*out, out);
}
