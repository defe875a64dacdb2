// doubt: customary
/* cldelta
global = [1]
[args]
out = [0.0]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global half *out) {
  short kept = 0x3c00;
  *out = *(half *)&kept;
}
