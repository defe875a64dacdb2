/* cldelta
version = 3
global = [1]

[args]
in = { width = 1, order = "r", type = "unsigned_int32" }
out = { count = 1 }

[expect]
out = [0, 0, 0, 1]
*/
// The bug: `read_imageui` of an image without alpha gives 0 for it, not 1.
// Upstream: https://github.com/pocl/pocl/pull/2255
kernel void k(read_only image1d_t in, global uint4 *out) {
  *out = read_imageui(in, 0);
}
