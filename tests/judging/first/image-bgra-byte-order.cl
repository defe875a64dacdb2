// Mapping Image Channels: CL_BGRA has blue first in memory, and 0 and 255 convert exactly.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 1 }
a = { width = 1, height = 1, order = "bgra", type = "unorm_int8", bytes = "ff 00 00 ff" }
[expect]
out = [0, 0, 1, 1]
*/
kernel void k(global float4 *out, read_only image2d_t a) { out[0] = read_imagef(a, (int2)0); }
