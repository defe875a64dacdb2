/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [-0.0]
*/
// The bug: `fract(-0)` gives +0.
kernel void k(global float *out) {
  *out = fract(-0.0f, out);
}
