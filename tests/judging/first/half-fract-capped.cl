// Math Functions: fract of a small negative half is capped at 0x1.ffcp-1.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 2 }
in = [-0.0001220703125]
[expect]
out = [0.99951171875, -1.0]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global float *out, global const half *in) { half w; out[0] = fract(in[0], &w); out[1] = w; }
