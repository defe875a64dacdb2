#include "launch/limits.h"

namespace cldelta::launch {

bool can_hold(const Limits& limits, const Image& image) {
  const auto fits = [](std::uint64_t size, std::uint64_t limit) {
    return limit == 0 || size <= limit;
  };
  if (limits.image_width == 0) return false;
  if (image.type == ImageType::image1d_buffer) return fits(image.width, limits.image_buffer_pixels);
  if (image.type == ImageType::image3d)
    return fits(image.width, limits.image3d_width) && fits(image.height, limits.image3d_height) &&
           fits(image.depth, limits.image3d_depth);
  return fits(image.width, limits.image_width) && fits(image.height, limits.image_height) &&
         fits(image.depth, limits.image_layers);
}

}  // namespace cldelta::launch
