#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "reducer/editing/move.h"
#include "reducer/editing/subject.h"

// Changes of images and samplers that both passes and remedies make.
namespace cldelta::reducer {

/// Columns, rows, and slices or layers.
using Sides = std::array<std::uint32_t, 3>;

/// The positions of the kernel's arguments that are images.
std::vector<std::uint32_t> image_arguments(const Subject& subject);

/// The calls that read or write an image parameter, or a helper's parameter that it is passed to.
Sites accesses_of(const Subject& subject, const Node& image);

/// Of such a call.
const Node& coordinates_of(const Node& access);

Move changing_image(const Subject& subject, std::uint32_t argument,
                    std::function<void(launch::Image&)> change);

/// Keeps one box of its pixels.
void cut_image(launch::Image& image, Sides first, Sides size);

/// The channel type that holds the image's colours without conversion.
std::uint32_t plain_channel_type(const launch::Image& image);

/// Stores the same colours, as far as the format can.
void reformat_image(launch::Image& image, std::uint32_t order, std::uint32_t type);

/// A mode of a sampler, and a plainer one.
struct SamplerChange {
  std::string_view from;  ///< The name of a macro, as is `to`.
  std::string_view to;
  std::uint64_t bits = 0;  ///< Of `to`.
};

/// Each that some sampler can take, with the move that makes it in all of them: those in the source
/// and those among the arguments.
std::vector<std::pair<SamplerChange, Move>> sampler_changes(const Subject& subject);

}  // namespace cldelta::reducer
