// The half Data Type: with cl_khr_fp16 disabled, OpenCL C 1.2 allows half only as a pointer's target, not as a variable.
// right: invalid ill-formed
/* cldelta
global = [1]
[args]
out = { count = 1 }
in = [1.5]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
kernel void k(global float *out, global const half *in) { half h = in[0]; out[0] = h + h; }
