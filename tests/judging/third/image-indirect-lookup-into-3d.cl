// Image Read Functions: an integer pixel is the coordinate of a second read, in a 3D table with a zero border.
// right: valid
/* cldelta
global = [3]
local = [1]
[args]
out = { count = 3 }
a = { width = 3, height = 1, order = "rgba", type = "signed_int8", values = [1,0,1,0, 0,1,0,0, 0,0,-1,0] }
t = { width = 2, height = 2, depth = 2, order = "rgba", type = "signed_int32", range = [1, 1] }
[expect]
out = [24, 12, 0]
*/
constant sampler_t s = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
kernel void k(global int *out, read_only image2d_t a, read_only image3d_t t) { out[get_global_id(0)] = read_imagei(t, s, read_imagei(a, (int2)(get_global_id(0), 0))).w; }
