#include "generator/grow/images.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>

#include "case/data.h"
#include "case/images.h"
#include "generator/data.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"

namespace cldelta::generator {
namespace {

struct ImageFormat {
  std::string_view order;
  std::string_view type;
};

ImageFormat draw_format(Draft& draft, const Type& image, Scalar color) {
  Random& random = draft.random;
  if (lang::is_depth(image.image_kind)) return {"depth", random.pick({"unorm_int16", "float"})};
  const char* order = random.chance(80) ? "rgba" : random.pick({"r", "r", "rg", "rg", "a"});
  if (color == Scalar::i32)
    return {order, random.pick({"signed_int8", "signed_int16", "signed_int32"})};
  if (color == Scalar::u32)
    return {order, random.pick({"unsigned_int8", "unsigned_int16", "unsigned_int32"})};
  const unsigned only_read = image.image_access == lang::ImageAccess::read_only ? 1 : 0;
  switch (random.weighted({32, 4, 3, 1, only_read, draft.dialect.is_later() ? 2 * only_read : 0})) {
    case 0: return {order, random.pick({"unorm_int8", "unorm_int16", "half_float", "float"})};
    case 1: return {random.pick({"bgra", "bgra", "bgra", "argb"}), "unorm_int8"};
    case 2: return {order, random.pick({"snorm_int8", "snorm_int16"})};
    case 3: return {"rgb", random.pick({"unorm_short_565", "unorm_short_555", "unorm_int_101010"})};
    case 4: return {random.pick({"intensity", "luminance"}), random.pick({"unorm_int8", "float"})};
    default: return {"srgba", "unorm_int8"};
  }
}

std::vector<std::uint32_t> draw_sides(Random& random, lang::ImageKind kind,
                                      std::uint64_t fewest_pixels) {
  std::vector<std::uint32_t> sides(lang::dimensions_of(kind) + lang::is_layered(kind));
  std::uint64_t pixels = 1;
  for (std::size_t axis = 0; axis + 1 < sides.size(); ++axis)
    pixels *= sides[axis] = random.between(1, axis == 0 ? 9 : 4);
  sides.back() = std::max(random.between(2, sides.size() == 1 ? 17 : 4),
                          static_cast<std::uint32_t>((fewest_pixels + pixels - 1) / pixels));
  return sides;
}

/// What the kernel calls a channel order or type: CLK_RGBA.
Term format_constant(Draft& draft, cases::CodeTable table, std::uint32_t code) {
  std::string name = boost::to_upper_copy(std::string(cases::name_of_code(table, code)));
  return named_constant(draft, "CLK_" + (name == "SRGBA" ? "sRGBA" : name), code);
}

}  // namespace

ImageParameter add_image(Draft& draft, const Overload& overload, std::uint64_t fewest_pixels) {
  const Type& type = overload.operand();
  const lang::ImageKind kind = type.image_kind;
  const ImageFormat format = draw_format(draft, type, overload.builtin->scalar);
  const std::vector<std::uint32_t> sides = draw_sides(draft.random, kind, fewest_pixels);
  launch::Image image{
      .width = sides[0],
      .height = lang::dimensions_of(kind) > 1 ? sides[1] : 1,
      .channel_order = *cases::code_named(cases::channel_orders(), format.order),
      .channel_type = *cases::code_named(cases::channel_types(), format.type),
      .type = cases::image_type_for(kind),
      .depth = lang::is_layered(kind) || kind == lang::ImageKind::image3d ? sides.back() : 1};
  const Scalar channel = cases::channel_scalar(image);
  std::vector<std::uint64_t> cells(cases::pixels_in(image) * cases::scalars_in_pixel(image));
  for (std::uint64_t& bits : cells) bits = draw_scalar(draft.random, channel, usual_bound(channel));
  image.bytes = cases::to_bytes(cases::image_shape(image), cells);
  if (kind == lang::ImageKind::image3d && type.image_access != lang::ImageAccess::read_only &&
      !draft.dialect.is_later())
    draft.enable("cl_khr_3d_image_writes");
  return {draft.use(draft.add_parameter("image", type, image)), sides, image.channel_order,
          image.channel_type};
}

Term grow_coordinates(Scope& scope, const Type& type, const ImageParameter& image,
                      const std::function<Term(std::size_t axis)>& along) {
  const Type lane = lane_type(type);
  Nodes parts;
  for (std::size_t axis = 0; axis < type.lanes; ++axis)
    parts.push_back(axis < image.sides.size() ? along(axis).to(lane)
                                              : grow_leaf(scope, lane, {3}).term);
  return scope.draft.term(type.is_scalar() ? parts[0]
                                           : scope.build.vector_literal(type, std::move(parts)));
}

Nodes grow_image_query(Scope& scope, const ImageParameter& image) {
  Draft& draft = scope.draft;
  Overloads queries;
  for (const Overload& overload : draft.dialect.catalogue->image_queries)
    if (lang::same_type(overload.operand(), image.image.type())) queries.push_back(overload);
  const Overload* query = scope.palette.draw_overload(scope.random, queries);
  if (!query) return {};
  Term answer =
      draft.term(scope.build.builtin_call(query->builtin->name, query->signature, {image.image}));
  // The numbers behind the names of formats are the compiler's choice.
  if (query->builtin->operation == Operation::get_image_channel_order)
    answer = answer.equals(format_constant(draft, cases::channel_orders(), image.channel_order));
  if (query->builtin->operation == Operation::get_image_channel_data_type)
    answer = answer.equals(format_constant(draft, cases::channel_types(), image.channel_type));
  return {publish(scope, answer.to(numeric_type(Scalar::i32, answer.type().lanes)))};
}

}  // namespace cldelta::generator
