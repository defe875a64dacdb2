#include "reducer/editing/size.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "case/arguments.h"
#include "case/data.h"
#include "case/images.h"
#include "case/source.h"
#include "reducer/editing/images.h"
#include "reducer/editing/options.h"
#include "reducer/editing/resize.h"
#include "reducer/editing/tokens.h"

namespace cldelta::reducer {
namespace {

using lang::Scalar;

bool is_negative(Scalar scalar, std::uint64_t bits) {
  return lang::is_signed(scalar) && static_cast<std::int64_t>(bits) < 0;
}

std::uint64_t magnitude_intricacy(std::uint64_t magnitude) {
  return 128 * static_cast<std::uint64_t>(std::bit_width(magnitude)) +
         2 * static_cast<std::uint64_t>(std::popcount(magnitude));
}

std::uint64_t type_intricacy(const lang::Type& type) {
  const std::uint64_t own = type.is_pointer() && type.element->space != lang::AddressSpace::global;
  if (type.element) return own + magnitude_intricacy(type.length) + type_intricacy(*type.element);
  if (!type.is_numeric()) return 0;
  const std::uint64_t rank = type.scalar == Scalar::i32   ? 0
                             : type.scalar == Scalar::u32 ? 1
                             : type.scalar == Scalar::f32 ? 2
                                                          : 3;
  // A type outweighs any literal, since changing it may change theirs.
  return (rank + type.is_atomic + (type.builtin_name != lang::BuiltinName::none) +
          4 * (type.lanes - 1u))
         << 16;
}

std::uint64_t node_intricacy(const lang::Node& node) {
  if (const auto* literal = node.get_if<lang::Literal>())
    return intricacy_of(node.type.scalar, literal->bits) + (node.type.scalar != Scalar::i32);
  if (const auto* assign = node.get_if<lang::Assign>()) return assign->op.has_value();
  if (const auto* text = node.get_if<lang::StringLiteral>()) return text->text.size();
  if (const auto* label = node.get_if<lang::CaseLabel>())
    return magnitude_intricacy(label->value.value_or(0));
  const auto* cast = node.get_if<lang::Cast>();
  const bool spells_type =
      lang::is_named(node) || node.is<lang::VectorLiteral>() || (cast && !cast->implicit);
  return spells_type ? type_intricacy(node.type) : 0;
}

/// What sets an image or a sampler apart from the plainest.
std::uint64_t oddities_of(const launch::Image& image) {
  const std::string_view order = cases::name_of_code(cases::channel_orders(), image.channel_order);
  return (order != "r" && order != "rgba") + (image.channel_type != plain_channel_type(image)) +
         (image.type != launch::ImageType::image2d && image.type != launch::ImageType::image1d);
}

std::uint64_t oddities_of(const launch::Sampler& sampler) {
  const std::string_view addressing =
      cases::name_of_code(cases::addressing_modes(), sampler.addressing);
  return sampler.normalized + (addressing != "none") +
         (addressing != "none" && addressing != "clamp_to_edge") +
         (cases::name_of_code(cases::filter_modes(), sampler.filter) != "nearest");
}

void measure_data(const cases::Case& test, Size& size) {
  const bool is_typed = cases::kernel_of(test) != nullptr;
  for (std::uint32_t at = 0; at < test.launch().arguments.size(); ++at) {
    const cases::Argument& argument = test.launch().arguments[at];
    if (const auto* local = std::get_if<launch::LocalBuffer>(&argument))
      size.data_cells += local->size;
    if (const auto* buffer = cases::buffer_at(test, at))
      size.data_intricacy += !buffer->initialized;
    if (const auto* image = cases::image_at(test, at)) size.settings += oddities_of(*image);
    if (const auto* sampler = std::get_if<launch::Sampler>(&argument))
      size.settings += oddities_of(*sampler);
    size.settings += std::holds_alternative<cases::SharedBuffer>(argument);
    const launch::Bytes* bytes = cases::bytes_at(test, at);
    if (!bytes || !is_typed) continue;
    const cases::Shape shape = cases::shape_of(test, at);
    const std::uint64_t cells = shape.cells_in(bytes->size());
    size.data_cells += cells;
    for (std::uint64_t cell = 0; cell < cells; ++cell) {
      const lang::Slot slot = shape.slot(cell);
      size.data_intricacy += intricacy_of(slot.scalar, cases::read_scalar(*bytes, slot));
    }
  }
}

std::vector<std::uint64_t> rounder_integers(std::uint64_t magnitude) {
  const int width = static_cast<int>(std::bit_width(magnitude));
  if (width < 2) return {};
  const std::uint64_t top = std::bit_floor(magnitude);
  const std::uint64_t low_half = (std::uint64_t{1} << (width / 2)) - 1;
  return {top >> (width / 2), top >> 1, top, magnitude & ~low_half};
}

}  // namespace

Size size_of(const cases::Case& test) {
  const cases::Step& launch = test.launch();
  Size size{.tokens = tokenize(*test.source).size(),
            .work_items = launch::work_items(launch),
            .group_size = !launch.local.empty(),
            .settings = whole_options(test.options).size() + launch.global.size() +
                        !launch.offset.empty() + launch.out_of_order + has_uneven_groups(launch)};
  for (const std::uint64_t extent : launch.local) size.group_size *= extent;
  lang::walk(test.program, [&](const lang::Node& node) { size.intricacy += node_intricacy(node); });
  measure_data(test, size);
  return size;
}

std::uint64_t magnitude_of(Scalar scalar, std::uint64_t bits) {
  return is_negative(scalar, bits) ? -bits : bits;
}

std::uint64_t intricacy_of(Scalar scalar, std::uint64_t bits) {
  if (lang::is_integer(scalar))
    return magnitude_intricacy(magnitude_of(scalar, bits)) + is_negative(scalar, bits);
  const double value = cases::float_value(scalar, bits);
  if (std::abs(value) < 0x1p24 && value == std::trunc(value))
    return magnitude_intricacy(static_cast<std::uint64_t>(std::abs(value))) + std::signbit(value);
  return 128 * 25 + 2 * static_cast<std::uint64_t>(std::popcount(bits));
}

std::vector<std::uint64_t> plainer_values(Scalar scalar, std::uint64_t bits) {
  std::vector<std::uint64_t> values;
  const auto offer = [&](std::uint64_t value) {
    if (intricacy_of(scalar, value) < intricacy_of(scalar, bits) &&
        std::find(values.begin(), values.end(), value) == values.end())
      values.push_back(value);
  };
  if (lang::is_float(scalar)) {
    const double value = cases::float_value(scalar, bits);
    int exponent = 0;
    const double fraction = std::frexp(value, &exponent);
    const auto cut_to = [&](int digits) {
      return std::ldexp(std::trunc(std::ldexp(fraction, digits)), exponent - digits);
    };
    for (const double plainer : {0.0, 1.0, 2.0, 0.5, std::trunc(value), cut_to(1), cut_to(8)})
      offer(cases::float_bits(scalar, plainer));
    return values;
  }
  const bool negative = is_negative(scalar, bits);
  offer(0);
  offer(1);
  offer(negative ? ~std::uint64_t{0} : 2);
  for (const std::uint64_t magnitude : rounder_integers(magnitude_of(scalar, bits)))
    offer(negative ? -magnitude : magnitude);
  return values;
}

}  // namespace cldelta::reducer
