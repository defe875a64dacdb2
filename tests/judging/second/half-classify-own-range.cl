// Relational Functions: isnormal and ilogb of a half use half's range, even where half is computed in float.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 4 }
in = [0x0200, 0x0400, 0x7bff, 0x7c00]
[expect]
out = [0, 1, 15, 1]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global int *out, global const ushort *in) {
  out[0] = isnormal(as_half(in[0])); out[1] = isnormal(as_half(in[1]));
  out[2] = ilogb(as_half(in[2])); out[3] = as_ushort(nextafter(as_half(in[2]), as_half(in[3]))) == in[3];
}
