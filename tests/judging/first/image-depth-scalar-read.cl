// Image Read Functions: a depth image reads as a scalar, and its queries name CLK_DEPTH.
// right: valid
/* cldelta
global = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 2 }
a = { width = 2, height = 1, order = "depth", type = "float", values = [0.25, 0.75] }
[expect]
out = [0.75, 1]
*/
kernel void k(global float *out, read_only image2d_depth_t a) { out[0] = read_imagef(a, (int2)(1, 0)); out[1] = get_image_channel_order(a) == CLK_DEPTH && get_image_channel_data_type(a) == CLK_FLOAT; }
