// Conversion Rules: a unorm read is within 1.5 ulp, so scaling and rounding gives the byte back on every device.
// right: valid
/* cldelta
global = [2]
local = [1]
[args]
out = { count = 2 }
a = { width = 2, height = 1, order = "rgba", type = "unorm_int8", values = [1,127,128,254, 0,255,3,85] }
[expect]
out = [1,127,128,254, 0,255,3,85]
*/
kernel void k(global uchar4 *out, read_only image2d_t a) { out[get_global_id(0)] = convert_uchar4_sat_rte(read_imagef(a, (int2)(get_global_id(0), 0)) * 255.0f); }
