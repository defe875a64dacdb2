// Image Read Functions: read_imageh of CL_HALF_FLOAT is lossless, and fills missing channels.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 1 }
a = { width = 1, height = 1, order = "rg", type = "half_float", bytes = "ff 7b 00 be" }
[expect]
out = [65504, -1.5, 0, 1]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half4 *out, read_only image2d_t a) { out[0] = read_imageh(a, (int2)0); }
