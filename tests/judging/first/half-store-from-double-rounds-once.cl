// Vector Data Load and Store: vstore_half of a double rounds once, not through float.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 1 }
in = ["0x1.0020000001p0"]
[expect]
out = [1.0009765625]
*/
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void k(global half *out, global const double *in) { vstore_half(in[0], 0, out); }
