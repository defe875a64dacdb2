// Conversion Rules for Floating-Point Channels: subnormals may be flushed and NaNs changed by a read.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
a = { width = 1, height = 1, order = "rgba", type = "float", values = ["0x1p-140f", "nan(0x7fa00001)", "-0x1p-149f", 1.0] }
*/
kernel void k(global uint4 *out, read_only image2d_t a) { out[0] = as_uint4(read_imagef(a, (int2)0)); }
