/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [7.34684e-40, -inf] }

[expect]
out = [{ value = 1.0, min = 0.9999995, max = 1.0000005 }, nan]
*/
// The bug: `sin`, `cos` and `tan` of one lane are far off when another is huge.
// Upstream: https://github.com/pocl/pocl/pull/2327
kernel void k(global float2 *out) {
  *out = cos(*out);
}
