// Image Format Descriptor: CL_UNORM_SHORT_565 has red in the top bits and alpha 1.
// right: valid
/* cldelta
global = [2]
[args]
out = { count = 2 }
a = { width = 2, height = 1, order = "rgb", type = "unorm_short_565", bytes = "00 f8 ff 07" }
[expect]
out = [1, 0, 0, 1, 0, 1, 1, 1]
*/
kernel void k(global float4 *out, read_only image2d_t a) { out[get_global_id(0)] = read_imagef(a, (int2)(get_global_id(0), 0)); }
