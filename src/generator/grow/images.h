#pragma once

#include <functional>
#include <vector>

#include "generator/grow/scope.h"

namespace cldelta::generator {

/// An image that the kernel has as a parameter.
struct ImageParameter {
  Term image;
  /// Its size along each coordinate that names a pixel. An array's layers come last.
  std::vector<std::uint32_t> sides;
  std::uint32_t channel_order = 0;
  std::uint32_t channel_type = 0;
};

/// A new image that the overload can read or write, with drawn contents and at least that many
/// pixels. Mostly its format is one that every device with images has.
ImageParameter add_image(Draft& draft, const Overload& overload, std::uint64_t fewest_pixels);

/// Coordinates of that type. `along` gives one for each side of the image; a lane that is left
/// over, which must be ignored, gets any value.
Term grow_coordinates(Scope& scope, const Type& type, const ImageParameter& image,
                      const std::function<Term(std::size_t axis)>& along);

/// A statement that stores the answer to a query of the image's size or format; nothing if the
/// palette has none.
Nodes grow_image_query(Scope& scope, const ImageParameter& image);

}  // namespace cldelta::generator
