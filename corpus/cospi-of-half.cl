/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0.0]
*/
// The bug: `cospi(n + 0.5)` gives -0, not +0.
// Upstream: https://github.com/pocl/pocl/pull/2322
kernel void k(global float *out) {
  *out = cospi(2.5f);
}
