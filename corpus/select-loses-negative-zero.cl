/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [1.0] }

[expect]
out = [-0.0]
*/
// The bug: `c ? 1.0f : -0.0f` gives +0.
kernel void k(global float *out) {
  *out = *out <= 0.0f ? 1.0f : -0.0f;
}
