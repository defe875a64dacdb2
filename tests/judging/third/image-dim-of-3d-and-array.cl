// Image Query Functions: get_image_dim of a 3D image ends in 0, and an array's size is its own query.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 8 }
a = { width = 2, height = 3, depth = 4, order = "rgba", type = "float" }
b = { width = 5, height = 1, layers = 3, order = "rgba", type = "float" }
[expect]
out = [2, 3, 4, 0, 5, 1, 3, 1]
*/
kernel void k(global int *out, read_only image3d_t a, read_only image2d_array_t b) { vstore8((int8)(get_image_dim(a), get_image_dim(b), (int)get_image_array_size(b), get_image_channel_order(b) == CLK_RGBA), 0, out); }
