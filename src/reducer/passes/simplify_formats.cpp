#include "case/arguments.h"
#include "case/images.h"
#include "reducer/editing/images.h"
#include "reducer/pass.h"

namespace cldelta::reducer {

/// Gives an image 32-bit channels, the order RGBA, or only its red channel. Its colours stay.
Moves simplify_formats(const Subject& subject) {
  Moves moves;
  const auto order_named = [](const char* name) {
    return *cases::code_named(cases::channel_orders(), name);
  };
  for (const std::uint32_t at : image_arguments(subject)) {
    const launch::Image& image = *cases::image_at(subject.test, at);
    const auto offer = [&](std::uint32_t order, std::uint32_t type) {
      if (order == image.channel_order && type == image.channel_type) return;
      moves.push_back(changing_image(
          subject, at, [=](launch::Image& changed) { reformat_image(changed, order, type); }));
      moves.back().worth = 1;
    };
    const std::uint32_t plain = plain_channel_type(image);
    if (lang::is_depth(subject.kernel->child(at).type.image_kind)) {
      offer(image.channel_order, plain);
      continue;
    }
    // Only the packed types need an order of their own.
    const bool is_packed =
        cases::scalars_in_pixel(image) == 1 &&
        cases::name_of_code(cases::channel_orders(), image.channel_order).find("gb") !=
            std::string_view::npos;
    for (const char* order : {"r", "rgba"}) {
      offer(order_named(order), plain);
      if (!is_packed && plain != image.channel_type) offer(order_named(order), image.channel_type);
    }
  }
  return moves;
}

}  // namespace cldelta::reducer
