#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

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

}  // namespace cldelta::cases
