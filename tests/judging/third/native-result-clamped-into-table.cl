// Math Functions: native_log2 has any accuracy, so the clamped index is any slot, but never out of bounds.
// right: open
/* cldelta
global = [2]
local = [1]
[args]
out = { count = 2 }
in = [8.0, 32.0]
lut = { count = 8, range = [10, 10] }
*/
kernel void k(global int *out, global const float *in, constant int *lut) { out[get_global_id(0)] = lut[clamp(convert_int_sat(native_log2(in[get_global_id(0)])), 0, 7)]; }
