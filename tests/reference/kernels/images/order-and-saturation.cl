// Blue comes first, and each channel saturates.
/* cldelta
global = [1]
[args]
image = { width = 1, height = 1, order = "bgra", type = "unorm_int8" }
[expect]
image = [0, 51, 255, 0]
*/
kernel void k(write_only image2d_t image) {
  write_imagef(image, (int2)0, (float4)(2, 0.2f, -1, NAN));
}
