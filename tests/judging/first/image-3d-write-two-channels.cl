// Image Write Functions: a write to CL_RG keeps two channels; neighbouring pixels do not race.
// right: valid
/* cldelta
global = [2, 1, 2]
[args]
a = { width = 2, height = 1, depth = 2, order = "rg", type = "unsigned_int8" }
[expect]
a = [0, 255, 1, 255, 2, 255, 3, 255]
*/
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
kernel void k(write_only image3d_t a) { int x = get_global_id(0), z = get_global_id(2); write_imageui(a, (int4)(x, 0, z, 0), (uint4)(x + 2 * z, 300, 7, 7)); }
