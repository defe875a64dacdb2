// Conversion Rules for Half-Precision Channels: a write rounds to nearest even or toward zero, and subnormals may flush.
// right: open
/* cldelta
global = [1]
[args]
a = { width = 1, height = 1, order = "rgba", type = "half_float" }
in = [1.0009, 65530.0, 0.00001, -2.0019]
*/
kernel void k(write_only image2d_t a, global const float4 *in) { write_imagef(a, (int2)0, in[0]); }
