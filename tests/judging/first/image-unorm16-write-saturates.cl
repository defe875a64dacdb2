// Conversion Rules: unorm writes saturate, infinities included.
// right: valid
/* cldelta
global = [1]
[args]
a = { width = 1, height = 1, order = "rgba", type = "unorm_int16", fill = 9 }
in = [-3.0, 7.0, inf, -inf]
[expect]
a = [0, 65535, 65535, 0]
*/
kernel void k(write_only image2d_t a, global const float4 *in) { write_imagef(a, (int2)0, in[0]); }
