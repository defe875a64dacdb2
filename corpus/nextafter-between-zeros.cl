/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [-0.0] }

[expect]
out = [-0.0]
*/
// The bug: `nextafter(+0, -0)` gives +0.
// Upstream: https://github.com/intel/llvm/pull/14684
kernel void k(global float *out) {
  *out = nextafter(0.0f, *out);
}
