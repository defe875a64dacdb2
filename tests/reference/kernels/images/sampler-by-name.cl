// A program-scope sampler is a variable.
/* cldelta
global = [1]
[args]
image = { width = 1, height = 1, order = "r", type = "signed_int8", values = [5] }
out = [0]
[expect]
out = [5]
*/
const sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void k(read_only image2d_t image, global int *out) { *out = read_imagei(image, edge, (int2)9).x; }
