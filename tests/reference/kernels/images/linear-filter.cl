// The mean of four pixels is inexact, and lies near 2.5.
/* cldelta
global = [1]
[args]
image = { width = 2, height = 2, order = "r", type = "float", values = [1, 2, 3, 4] }
out = { count = 2 }
[expect]
out = ["any", 1]
*/
constant sampler_t sampler = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
kernel void k(read_only image2d_t image, global float *out) {
  out[0] = read_imagef(image, sampler, (float2)(1, 1)).x;
  out[1] = fabs(out[0] - 2.5f) < 0.06f;
}
