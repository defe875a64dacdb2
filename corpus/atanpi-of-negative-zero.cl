/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [-0.0] }

[expect]
out = [-0.0]
*/
// The bug: `atanpi(-0.0)` gives +0.
// Upstream: https://github.com/pocl/pocl/pull/2322
kernel void k(global double *out) {
  *out = atanpi(*out);
}
