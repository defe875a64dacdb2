/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// unsupported: half
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global int *out) {
  half h = out[0];
  out[1] = h * h;
}
