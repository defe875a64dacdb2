// Out-of-Range Behavior: saturated conversions from half clamp, after rounding in the named mode.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 2 }
in = [127.5, -128.5, inf, 2.5]
[expect]
out = [127, -128, 127, 2, 127, -128, 127, 3]
*/
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global char4 *out, global const half4 *in) { out[0] = convert_char4_sat_rte(in[0]); out[1] = convert_char4_sat_rtp(in[0]); }
