// Conversion Rules: both -128 and -127 of CL_SNORM_INT8 read as exactly -1.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 1 }
a = { width = 1, height = 1, order = "rgba", type = "snorm_int8", values = [-128, -127, 0, 127] }
[expect]
out = [-1, -1, 0, 1]
*/
kernel void k(global float4 *out, read_only image2d_t a) { out[0] = read_imagef(a, (int2)0); }
