// Samplers: with CLK_ADDRESS_NONE the programmer guarantees that coordinates are inside the image.
// right: invalid out-of-bounds
/* cldelta
global = [2]
[args]
out = { count = 2 }
a = { width = 2, height = 2, order = "rgba", type = "float", range = [0, 1] }
s = { addressing = "none", filter = "nearest", normalized = false }
*/
kernel void k(global float *out, read_only image2d_t a, sampler_t s) { out[get_global_id(0)] = read_imagef(a, s, (float2)(get_global_id(0) - 0.25f, 0.5f)).x; }
