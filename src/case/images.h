#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lang/type.h"
#include "launch/launch.h"

namespace cldelta::cases {

/// One of OpenCL's enumerations, named as its macro is, in lower case and without the prefix.
struct NamedCode {
  std::string_view name;
  std::uint32_t code = 0;
};
using CodeTable = std::span<const NamedCode>;

CodeTable channel_orders();    ///< "rgba"
CodeTable channel_types();     ///< "unorm_int8"
CodeTable addressing_modes();  ///< "clamp_to_edge"
CodeTable filter_modes();      ///< "nearest"

/// In any letter case.
std::optional<std::uint32_t> code_named(CodeTable table, std::string_view name);
/// Throws for a code that the table lacks.
std::string_view name_of_code(CodeTable table, std::uint32_t code);

/// How one channel is stored; for a packed type, one pixel.
lang::Scalar channel_scalar(const launch::Image& image);
unsigned scalars_in_pixel(const launch::Image& image);

/// Saturates.
std::uint64_t pixels_in(const launch::Image& image);

/// Why OpenCL has no such pair of order and channel type, as a sentence; none if it has.
std::optional<std::string> format_error(const launch::Image& image);

/// Whether it is 2D, and has a format that OpenCL 1.1 has.
bool is_of_opencl_1_1(const launch::Image& image);

/// The type of the memory object that a parameter of this kind takes.
launch::ImageType image_type_for(lang::ImageKind kind);

/// Whether a parameter of this kind takes the image: by its type, and by the order `depth`.
bool is_of_kind(const launch::Image& image, lang::ImageKind kind);

/// The sizes that its type has, as `width`, `height`, and `depth` or `layers`, in that order.
std::vector<std::pair<std::string_view, std::uint32_t>> named_sides(const launch::Image& image);

}  // namespace cldelta::cases
