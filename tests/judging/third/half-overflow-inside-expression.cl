// Rounding Modes: half may be computed in float, so the product may or may not overflow before the division.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
in = [512.0, 256.0]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global int *out, global const half *in) { half r = in[0] * in[0] / in[1]; out[0] = isinf(r) ? 1 : 2; }
