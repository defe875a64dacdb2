/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [-0.0] }

[expect]
out = [0.0]
*/
// The bug: `x < 0.0f ? x : 0.0f` gives -0 for -0.
kernel void k(global float *out) {
  *out = *out < 0.0f ? *out : 0.0f;
}
