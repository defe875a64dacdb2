/* cldelta
global = [1]
[args]
img = { width = 4, height = 2, order = "bgra", type = "unorm_int8" }
packed = { width = 4, height = 2, order = "rgb", type = "unorm_short_565" }
*/
kernel void k(write_only image2d_t img, write_only image2d_t packed) {}
