/* cldelta
version = 1
global = [1]

[args]
out = { width = 1, height = 1, order = "r", type = "float" }
a = [0.0, 0.0, 0.0, 0.0]

[expect]
out = [0.0]
*/
// The bug: LLVM aborts on `write_imageh` of a variable.
kernel void k(write_only image2d_t out, half4 a) {
  write_imageh(out, 0, a);
}
