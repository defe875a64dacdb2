// Addressing and Filter Modes: linear filtering has no exact result, so a branch near the exact value goes either way.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
a = { width = 2, height = 1, order = "rgba", type = "unorm_int8", values = [0,0,0,0, 255,255,255,255] }
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
kernel void k(global int *out, read_only image2d_t a) { if (read_imagef(a, s, (float2)(0.8f, 0.5f)).x > 0.3005f) out[0] = 1; else out[0] = 2; }
