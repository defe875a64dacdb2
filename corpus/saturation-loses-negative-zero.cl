/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [-0.0] }

[expect]
out = [-0.0]
*/
// The bug: `fmin(fmax(-0, -0), 1)` gives +0.
kernel void k(global float *out) {
  *out = fmin(fmax(*out, -0.0f), 1.0f);
}
