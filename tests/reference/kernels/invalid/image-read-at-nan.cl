// invalid: bad-argument
/* cldelta
global = [1]
[args]
image = { width = 1, height = 1, order = "r", type = "float" }
*/
kernel void k(read_only image2d_t image) {
  read_imagef(image, CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST, (float2)NAN);
}
