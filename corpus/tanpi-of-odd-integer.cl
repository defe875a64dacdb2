/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [-0.0]
*/
// The bug: `tanpi(1)` gives +0, not -0.
kernel void k(global float *out) {
  *out = tanpi(1.0f);
}
