// Mapping Image Channels: CL_ARGB has alpha first in memory, and signed channels are sign-extended.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 1 }
a = { width = 1, height = 1, order = "argb", type = "signed_int8", bytes = "80 01 fe 03" }
[expect]
out = [1, -2, 3, -128]
*/
kernel void k(global int4 *out, read_only image2d_t a) { out[0] = read_imagei(a, (int2)0); }
