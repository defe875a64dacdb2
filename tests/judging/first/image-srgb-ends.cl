// Conversion Rules for sRGBA: colours are linearized and alpha is not; rounding hides the allowed error.
// right: valid
/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
a = { width = 1, height = 1, order = "srgba", type = "unorm_int8", values = [0, 255, 128, 128] }
[expect]
out = [0, 10, 2, 5]
*/
kernel void k(global int4 *out, read_only image2d_t a) { out[0] = convert_int4_rte(read_imagef(a, (int2)0) * 10.0f); }
