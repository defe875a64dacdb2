// Integer Functions: mad_sat saturates the exact result, so a product past LONG_MAX can be brought back.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 3 }
a = 4611686018427387904
[expect]
out = [9223372036854775807, 4611686018427387904, -1]
*/
kernel void k(global long *out, long a) { out[0] = mad_sat(a, 2L, 0L); out[1] = mad_sat(a, 3L, LONG_MIN); out[2] = mul_hi(a, -1L); }
