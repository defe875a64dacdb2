// Explicit Conversions: int to half rounds as the suffix says, and rtz never reaches infinity.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 5 }
in = [2049, -2049, 70000]
[expect]
out = [2050.0, 2048.0, -2050.0, 65504.0, -2048.0]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global float *out, global const int *in) {
  out[0] = convert_half_rtp(in[0]); out[1] = convert_half_rte(in[0]); out[2] = convert_half_rtn(in[1]);
  out[3] = convert_half_rtz(in[2]); out[4] = convert_half_rtp(in[1]);
}
