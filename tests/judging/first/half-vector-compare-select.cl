// Relational Operators: half vectors compare to short lanes of -1, and only != is true with NaN.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 3 }
in = [1.0, nan, -0.0, inf, 2.0, nan, 0.0, inf]
[expect]
out = [-1, 0, 0, 0, -1, -1, 0, 0, 0, -1, 0, 0]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global short4 *out, global const half4 *in) { out[0] = in[0] < in[1]; out[1] = in[0] != in[1]; out[2] = isnan(in[0]); }
