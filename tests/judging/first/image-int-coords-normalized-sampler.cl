// Image Read Functions: integer coordinates with a normalized sampler return undefined values.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
a = { width = 4, height = 1, order = "r", type = "float", values = [1, 2, 3, 4] }
s = { addressing = "clamp_to_edge", filter = "nearest", normalized = true }
*/
kernel void k(global float *out, read_only image2d_t a, sampler_t s) { out[0] = read_imagef(a, s, (int2)(1, 0)).x; }
