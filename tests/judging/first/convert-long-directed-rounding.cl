// Rounding Modes: ulong to float rounds once, in the named mode.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 3 }
x = "0x8000008000000001"
[expect]
out = ["0x1.000002p63f", "0x1p63f", "0x1.000002p63f"]
*/
kernel void k(global float *out, ulong x) { out[0] = convert_float(x); out[1] = convert_float_rtz(x); out[2] = convert_float_rtp(x); }
