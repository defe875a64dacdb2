// Addressing and Filter Modes: CLAMP_TO_EDGE clamps any integer coordinate, however far outside.
// right: valid
/* cldelta
global = [4]
local = [1]
[args]
out = { count = 4 }
xs = [-100000, -1, 3, 100000]
a = { width = 3, height = 1, order = "rgba", type = "unsigned_int8", values = [5,0,0,0, 6,0,0,0, 7,0,0,0] }
[expect]
out = [5, 5, 7, 7]
*/
kernel void k(global uint *out, global const int *xs, read_only image2d_t a) {
  const sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  out[get_global_id(0)] = read_imageui(a, s, (int2)(xs[get_global_id(0)], -xs[get_global_id(0)])).x;
}
