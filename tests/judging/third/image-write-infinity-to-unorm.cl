// Conversion Rules: writing to unorm saturates, so both infinities and huge values give the ends.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
o = { width = 1, height = 1, order = "rgba", type = "unorm_int8", fill = 9 }
v = [inf, -inf, 1e30, -0.0]
[expect]
o = [255, 0, 255, 0]
*/
kernel void k(write_only image2d_t o, float4 v) { write_imagef(o, (int2)(0), v); }
