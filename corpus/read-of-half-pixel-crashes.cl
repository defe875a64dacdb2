/* cldelta
version = 3
global = [1]

[args]
in = { width = 1, height = 1, layers = 1, order = "r", type = "float" }
out = { count = 1 }
a = [0, 0, 0, 0]

[expect]
out = [0.0, 0.0, 0.0, 1.0]
*/
// The bug: The compiler crashes on `read_imageh`.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(read_only image2d_array_t in, global half4 *out, int4 a) {
  *out = read_imageh(in, a);
}
