// Image Read Functions: read_imagei on an unsigned channel type returns undefined values.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
a = { width = 1, height = 1, order = "rgba", type = "unsigned_int8", values = [200, 1, 255, 128] }
*/
kernel void k(global int4 *out, read_only image2d_t a) { out[0] = read_imagei(a, (int2)0); }
