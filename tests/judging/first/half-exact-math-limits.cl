// Math Functions: nextafter, frexp and ilogb on half use the half format, whatever it is computed in.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 4 }
in = [1.0, 2.0, 65504.0]
[expect]
out = [1.0009765625, 0.99951171875, 16, 15]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global float *out, global const half *in) { int e; out[0] = nextafter(in[0], in[1]); out[1] = frexp(in[2], &e); out[2] = e; out[3] = ilogb(in[2]); }
