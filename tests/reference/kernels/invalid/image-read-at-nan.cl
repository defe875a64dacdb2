// invalid: bad-argument
/* cldelta
global = [1]
[args]
image = { width = 1, height = 1, order = "r", type = "float" }
*/
constant sampler_t sampler = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
kernel void k(read_only image2d_t image) {
  read_imagef(image, sampler, (float2)NAN);
}
