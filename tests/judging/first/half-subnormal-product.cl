// INF, NaN and Denormalized Numbers: half subnormals are optional, and the flush shows after scaling up.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
in = [0.00006103515625, 0.25, 16384.0]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global float *out, global const half *in) { volatile half t = in[0] * in[1]; out[0] = t * in[2]; }
