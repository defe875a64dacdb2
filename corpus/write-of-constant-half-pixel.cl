/* cldelta
version = 1
global = [1]

[args]
image0 = { width = 1, height = 1, order = "r", type = "float" }

[expect]
image0 = [{ value = 0.0, min = -0.0, max = 0.0 }]
*/
// The bug: The compiler crashes on `write_imageh` of a constant.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void multiply(write_only image2d_t image0) {
  write_imageh(image0, 0, 0.0f);
}
