#include "case/images.h"

#include <fmt/core.h>
#include <strings.h>

#include <stdexcept>

namespace cldelta::cases {

CodeTable channel_orders() {
  static constexpr NamedCode table[] = {
      {"r", 0x10b0},   {"a", 0x10b1},         {"rg", 0x10b2},        {"ra", 0x10b3},
      {"rgb", 0x10b4}, {"rgba", 0x10b5},      {"bgra", 0x10b6},      {"argb", 0x10b7},
      {"rx", 0x10ba},  {"intensity", 0x10b8}, {"luminance", 0x10b9}, {"rgx", 0x10bb},
      {"rgbx", 0x10bc}};
  return table;
}

CodeTable channel_types() {
  static constexpr NamedCode table[] = {
      {"snorm_int8", 0x10d0},       {"snorm_int16", 0x10d1},     {"unorm_int8", 0x10d2},
      {"unorm_int16", 0x10d3},      {"unorm_short_565", 0x10d4}, {"unorm_short_555", 0x10d5},
      {"unorm_int_101010", 0x10d6}, {"signed_int8", 0x10d7},     {"signed_int16", 0x10d8},
      {"signed_int32", 0x10d9},     {"unsigned_int8", 0x10da},   {"unsigned_int16", 0x10db},
      {"unsigned_int32", 0x10dc},   {"half_float", 0x10dd},      {"float", 0x10de}};
  return table;
}

CodeTable addressing_modes() {
  static constexpr NamedCode table[] = {{"none", 0x1130},
                                        {"clamp_to_edge", 0x1131},
                                        {"clamp", 0x1132},
                                        {"repeat", 0x1133},
                                        {"mirrored_repeat", 0x1134}};
  return table;
}

CodeTable filter_modes() {
  static constexpr NamedCode table[] = {{"nearest", 0x1140}, {"linear", 0x1141}};
  return table;
}

std::optional<std::uint32_t> code_named(CodeTable table, std::string_view name) {
  for (const NamedCode& row : table)
    if (row.name.size() == name.size() && !strncasecmp(row.name.data(), name.data(), name.size()))
      return row.code;
  return std::nullopt;
}

std::string_view name_of_code(CodeTable table, std::uint32_t code) {
  for (const NamedCode& row : table)
    if (row.code == code) return row.name;
  throw std::runtime_error(
      fmt::format("a case cannot hold the image format or sampler mode {:#x}", code));
}

lang::Scalar channel_scalar(const launch::Image& image) {
  const std::string_view type = name_of_code(channel_types(), image.channel_type);
  if (type.ends_with("float")) return type == "float" ? lang::Scalar::f32 : lang::Scalar::f16;
  const unsigned bytes = type.ends_with("8")                            ? 1
                         : type.ends_with("32") || type.ends_with("10") ? 4
                                                                        : 2;
  return lang::integer_scalar(bytes, type.starts_with('s'));
}

unsigned scalars_in_pixel(const launch::Image& image) {
  const std::string_view order = name_of_code(channel_orders(), image.channel_order);
  // The three-channel orders exist only with packed types.
  return order.size() > 4 || order == "rgb" || order == "rgbx" ? 1 : order.size();
}

}  // namespace cldelta::cases
