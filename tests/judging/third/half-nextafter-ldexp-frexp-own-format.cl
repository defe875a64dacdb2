// Math Functions: nextafter, ldexp, frexp and ilogb on half work in half's own format, exactly.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 5 }
in = [1.0, 2048.0]
[expect]
out = [15361, 26623, 14336, 12, 27648]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global int *out, global const half *in) {
  int e; half m = frexp(in[1], &e);
  out[0] = as_ushort(nextafter(in[0], in[1])); out[1] = as_ushort(nextafter(in[1], in[0]));
  out[2] = as_ushort(m); out[3] = e; out[4] = as_ushort(ldexp(in[0], ilogb(in[1]) + 1));
}
