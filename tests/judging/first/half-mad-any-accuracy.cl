// Relative Error as ULPs: half mad has implementation-defined accuracy.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
in = [1.0009765625, -1.001953125]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global float *out, global const half *in) { out[0] = (float)mad(in[0], in[0], in[1]) * 1048576.0f; }
