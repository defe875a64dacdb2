// doubt: only declared samplers
/* cldelta
global = [1]
[args]
image = { width = 2, height = 2, order = "r", type = "float", values = [1, 2, 3, 4] }
out = { count = 1 }
*/
kernel void k(read_only image2d_t image, global float *out) {
  *out = read_imagef(image, CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST, (int2)(1, 1)).x;
}
