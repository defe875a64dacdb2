// Usual Arithmetic Conversions: half outranks long, float outranks half, and the h suffix makes a half.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 4 }
x = 3
[expect]
out = [2, 4, 2, 6]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global int *out, int x) { half h = x; out[0] = sizeof(h + 1L); out[1] = sizeof(h + 1.0f); out[2] = sizeof(1.5h); out[3] = h * 2; }
