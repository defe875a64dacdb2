/* cldelta
version = 1
global = [1]
options = "-cl-std=CL3.0"

[args]
out2 = { width = 1, height = 1, order = "r", type = "unsigned_int32" }
out3 = { count = 1 }

[expect]
out2 = [0]
out3 = [0, 0, 0, 1]
*/
// The bug: The compiler crashes on `?:` around a read of a `read_write` image in a helper.
uint4 f(read_write image2d_t out) {
  return get_global_size(0) ? read_imageui(out, 0) : 0;
}

kernel void k(read_write image2d_t out2, global uint4 *out3) {
  *out3 = f(out2);
}
