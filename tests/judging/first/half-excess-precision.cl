// Rounding Modes: half arithmetic may be done in float, so (2048 + 1) - 2048 is 0 or 1.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
in = [2048.0, 1.0]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global int *out, global const half *in) { out[0] = (int)((in[0] + in[1]) - in[0]); }
