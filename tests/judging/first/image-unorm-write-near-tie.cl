// Conversion Rules: a unorm write may use another rounding mode, within an absolute error of 0.6.
// right: open
/* cldelta
global = [1]
[args]
a = { width = 1, height = 1, order = "rgba", type = "unorm_int8" }
in = [0.5, 2.45, 7.55, 100.5]
*/
kernel void k(write_only image2d_t a, global const float4 *in) { write_imagef(a, (int2)0, in[0] * (float4)(0x1.010102p-8f)); }
