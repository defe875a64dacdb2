#include "case/images.h"

#include <fmt/core.h>
#include <strings.h>

#include <stdexcept>

namespace cldelta::cases {

namespace {

bool is_packed_type(std::string_view type) {
  return type.starts_with("unorm_short_") || type.starts_with("unorm_int_");
}

}  // namespace

CodeTable channel_orders() {
  static constexpr NamedCode table[] = {
      {"r", 0x10b0},     {"a", 0x10b1},         {"rg", 0x10b2},        {"ra", 0x10b3},
      {"rgb", 0x10b4},   {"rgba", 0x10b5},      {"bgra", 0x10b6},      {"argb", 0x10b7},
      {"rx", 0x10ba},    {"intensity", 0x10b8}, {"luminance", 0x10b9}, {"rgx", 0x10bb},
      {"rgbx", 0x10bc},  {"depth", 0x10bd},     {"srgb", 0x10bf},      {"srgbx", 0x10c0},
      {"srgba", 0x10c1}, {"sbgra", 0x10c2},     {"abgr", 0x10c3}};
  return table;
}

CodeTable channel_types() {
  static constexpr NamedCode table[] = {
      {"snorm_int8", 0x10d0},        {"snorm_int16", 0x10d1},     {"unorm_int8", 0x10d2},
      {"unorm_int16", 0x10d3},       {"unorm_short_565", 0x10d4}, {"unorm_short_555", 0x10d5},
      {"unorm_int_101010", 0x10d6},  {"signed_int8", 0x10d7},     {"signed_int16", 0x10d8},
      {"signed_int32", 0x10d9},      {"unsigned_int8", 0x10da},   {"unsigned_int16", 0x10db},
      {"unsigned_int32", 0x10dc},    {"half_float", 0x10dd},      {"float", 0x10de},
      {"unorm_int_101010_2", 0x10e0}};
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
  const bool is_wide = type.ends_with("32") || type.starts_with("unorm_int_");
  const unsigned bytes = type.ends_with("8") ? 1 : is_wide ? 4 : 2;
  return lang::integer_scalar(bytes, type.starts_with('s'));
}

unsigned scalars_in_pixel(const launch::Image& image) {
  const std::string_view order = name_of_code(channel_orders(), image.channel_order);
  if (is_packed_type(name_of_code(channel_types(), image.channel_type)) || order == "intensity" ||
      order == "luminance" || order == "depth")
    return 1;
  return order.size() - order.starts_with('s');
}

std::uint64_t pixels_in(const launch::Image& image) {
  return launch::work_items({image.width, image.height, image.depth});
}

std::optional<std::string> format_error(const launch::Image& image) {
  const std::string_view order = name_of_code(channel_orders(), image.channel_order);
  const std::string_view type = name_of_code(channel_types(), image.channel_type);
  const auto error = [&](std::string_view rule) {
    return fmt::format("OpenCL has no image format {} with {}: {}", order, type, rule);
  };
  const bool has_three_colours = order == "rgb" || order == "rgbx";
  if (type == "unorm_int_101010_2")
    return order == "rgba" ? std::nullopt : std::optional(error("that type needs the order rgba"));
  if (is_packed_type(type) && !has_three_colours)
    return error("that type needs the order rgb or rgbx");
  if (has_three_colours && !is_packed_type(type))
    return error("that order needs unorm_short_565, unorm_short_555 or unorm_int_101010");
  if (order == "depth" && type != "unorm_int16" && type != "float")
    return error("that order needs unorm_int16 or float");
  if (order.starts_with('s') && type != "unorm_int8") return error("that order needs unorm_int8");
  return std::nullopt;
}

bool is_of_opencl_1_1(const launch::Image& image) {
  return image.type == launch::ImageType::image2d &&
         image.channel_order <= code_named(channel_orders(), "rgbx") &&
         image.channel_type <= code_named(channel_types(), "float");
}

launch::ImageType image_type_for(lang::ImageKind kind) {
  if (kind == lang::ImageKind::image1d_buffer) return launch::ImageType::image1d_buffer;
  if (kind == lang::ImageKind::image3d) return launch::ImageType::image3d;
  if (lang::dimensions_of(kind) == 1)
    return lang::is_layered(kind) ? launch::ImageType::image1d_array : launch::ImageType::image1d;
  return lang::is_layered(kind) ? launch::ImageType::image2d_array : launch::ImageType::image2d;
}

bool is_of_kind(const launch::Image& image, lang::ImageKind kind) {
  return image.type == image_type_for(kind) &&
         lang::is_depth(kind) == (image.channel_order == code_named(channel_orders(), "depth"));
}

std::vector<std::pair<std::string_view, std::uint32_t>> named_sides(const launch::Image& image) {
  using enum launch::ImageType;
  std::vector<std::pair<std::string_view, std::uint32_t>> sides = {{"width", image.width}};
  if (image.type == image2d || image.type == image2d_array || image.type == image3d)
    sides.emplace_back("height", image.height);
  if (image.type == image3d) sides.emplace_back("depth", image.depth);
  if (image.type == image1d_array || image.type == image2d_array)
    sides.emplace_back("layers", image.depth);
  return sides;
}

}  // namespace cldelta::cases
