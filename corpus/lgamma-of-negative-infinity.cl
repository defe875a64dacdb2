/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [-inf] }

[expect]
out = [inf]
*/
// The bug: `lgamma(-INFINITY)` gives -infinity.
kernel void k(global float *out) {
  *out = lgamma(*out);
}
