// Optional features: the accumulator is double or float by the device's macro, and small integers sum exactly in both.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
in = [1.0, 2.5, 4.25]
[expect]
out = [7.75]
*/
#if defined(cl_khr_fp64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
#else
typedef float real;
#endif
kernel void k(global float *out, global const float *in) { real s = 0; for (int i = 0; i < 3; i++) s += in[i]; out[0] = (float)s; }
