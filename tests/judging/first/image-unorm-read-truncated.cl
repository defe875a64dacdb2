// Conversion Rules: a unorm read may be 1.5 ulp off, so scaling back and truncating may lose one.
// right: open
/* cldelta
global = [256]
[args]
out = { count = 256 }
a = { width = 256, height = 1, order = "r", type = "unorm_int8", range = [0, 1] }
*/
kernel void k(global int *out, read_only image2d_t a) { out[get_global_id(0)] = (int)(read_imagef(a, (int2)(get_global_id(0), 0)).x * 255.0f); }
