constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
const sampler_t linear = CLK_FILTER_LINEAR;

kernel void k(read_only image2d_t in, write_only image2d_t out, image2d_t plain, sampler_t given) {
  int2 at = (int2)(get_global_id(0), get_image_width(plain));
  write_imagef(out, at, read_imagef(in, nearest, at) + read_imagef(in, given, at));
}
