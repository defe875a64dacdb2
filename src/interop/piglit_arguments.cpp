#include "interop/piglit_arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "case/images.h"
#include "case/limits.h"

namespace cldelta::interop {
namespace {

using cases::Allowed;
using lang::Scalar;

cases::Shape named_shape(Words& words, std::string_view name) {
  const auto type = numeric_type_named(name);
  if (!type) words.fail(fmt::format("'{}' is no scalar or vector type", name));
  return cases::shape_of(lang::Layout({}), *type);
}

/// Integers are cut to their type, and halves are rounded toward zero.
std::uint64_t piglit_number(Words& words, Scalar scalar) {
  const std::string word = words.take("a value");
  const Scalar widest = lang::is_float(scalar) ? Scalar::f64 : Scalar::u64;
  const bool negates = widest == Scalar::u64 && word.starts_with('-');
  const auto bits = cases::parse_scalar(widest, std::string_view(word).substr(negates));
  if (!bits) words.fail(fmt::format("'{}' is no {}", word, lang::name_of(scalar)));
  if (lang::is_integer(scalar)) return lang::canonical(scalar, negates ? -*bits : *bits);
  const double value = cases::float_value(Scalar::f64, *bits);
  const std::uint64_t nearest = cases::float_bits(scalar, value);
  return nearest - (scalar == Scalar::f16 &&
                    std::fabs(cases::float_value(scalar, nearest)) > std::fabs(value));
}

struct PiglitData {
  std::vector<std::uint64_t> values;
  bool repeats = false;
  bool is_random = false;
};

PiglitData read_data(Words& words, Scalar scalar) {
  PiglitData data{.repeats = words.take_if("repeat"), .is_random = words.take_if("random")};
  while (!words.at_end() && words.peek() != "tolerance" && words.peek() != "image_type")
    data.values.push_back(piglit_number(words, scalar));
  return data;
}

launch::Bytes data_bytes(Words& words, const PiglitData& data, const cases::Shape& shape,
                         std::uint64_t count, std::uint64_t& bytes_left) {
  if (count == 0 || count > bytes_left / shape.element_size)
    words.fail("the buffer is empty, or this file's data is past the limit");
  bytes_left -= count * shape.element_size;
  if (data.is_random) return launch::Bytes(count * shape.element_size, cases::uninitialized_marker);
  const std::uint64_t cells = count * shape.slots.size();
  if (data.repeats ? data.values.empty() : data.values.size() != cells)
    words.fail(fmt::format("{} values are needed, and {} are given", cells, data.values.size()));
  launch::Bytes bytes(count * shape.element_size);
  for (std::uint64_t i = 0; i < cells; ++i)
    cases::write_scalar(bytes, shape.slot(i), data.values[i % data.values.size()]);
  return bytes;
}

std::uint32_t keyed_code(Words& words, std::string_view key, cases::CodeTable table) {
  words.expect(key);
  const std::string name = words.take(key);
  const auto code = cases::code_named(table, name);
  if (!code) words.fail(fmt::format("'{}' is no {}", name, key));
  return *code;
}

launch::Sampler read_sampler(Words& words) {
  words.expect("normalized_coords");
  return {words.take_number("normalized_coords") != 0,
          keyed_code(words, "addressing_mode", cases::addressing_modes()),
          keyed_code(words, "filter_mode", cases::filter_modes())};
}

launch::Image read_image(Words& words, const cases::Shape& pixel, std::uint64_t& bytes_left) {
  const PiglitData data = read_data(words, pixel.slots[0].scalar);
  words.expect("image_type");
  words.expect("2d");
  const auto side = [&](std::string_view key) {
    words.expect(key);
    return static_cast<std::uint32_t>(std::min(words.take_number(key), cases::max_data_bytes));
  };
  launch::Image image{side("image_width"), side("image_height"),
                      keyed_code(words, "image_channel_order", cases::channel_orders()),
                      keyed_code(words, "image_channel_data_type", cases::channel_types())};
  if (const auto error = cases::format_error(image)) words.fail(*error);
  if (pixel.element_size != cases::scalars_in_pixel(image) * cases::image_shape(image).element_size)
    words.fail("the image's type is not as large as one of its pixels");
  image.bytes =
      data_bytes(words, data, pixel, std::uint64_t{image.width} * image.height, bytes_left);
  return image;
}

Allowed integer_within(Scalar scalar, std::uint64_t bits, double tolerance) {
  if (tolerance < 1) return {.nominal = bits};
  const std::uint64_t reach =
      tolerance < 0x1p63 ? static_cast<std::uint64_t>(tolerance) : ~std::uint64_t{0};
  const std::uint64_t least =
      lang::is_signed(scalar)
          ? lang::canonical(scalar, std::uint64_t{1} << (lang::bit_width(scalar) - 1))
          : 0;
  const std::uint64_t greatest = lang::canonical(scalar, ~least);
  return {.kind = Allowed::Kind::range,
          .nominal = bits,
          .low = bits - std::min(reach, bits - least),
          .high = bits + std::min(reach, greatest - bits)};
}

Allowed float_within(Scalar scalar, std::uint64_t bits, PiglitTolerance tolerance,
                     PiglitRules rules) {
  const double value = cases::float_value(scalar, bits);
  const bool is_extreme = !std::isfinite(value) || std::isinf(cases::float_value(scalar, bits + 1));
  const double unbounded_ulps = scalar == Scalar::f64 ? 0x1p53 : 0x1p24;
  if (tolerance.in_ulps && tolerance.amount >= unbounded_ulps) return {.kind = Allowed::Kind::any};
  if (rules == PiglitRules::as_piglit && (is_extreme || (tolerance.amount && !tolerance.in_ulps)))
    return {.kind = Allowed::Kind::any};
  // A test that writes 0.0 does not say which zero it means.
  if (!std::isfinite(value) || (value && !tolerance.amount)) return cases::allowing(scalar, bits);
  const double reach = tolerance.amount * (tolerance.in_ulps ? piglit_ulp(scalar, bits) : 1);
  return {.kind = Allowed::Kind::range,
          .nominal = bits,
          .low = cases::float_bits(scalar, value == reach ? -0.0 : value - reach),
          .high = cases::float_bits(scalar, value + reach)};
}

}  // namespace

double piglit_ulp(Scalar scalar, std::uint64_t bits) {
  const double value = cases::float_value(scalar, bits);
  const double next = cases::float_value(scalar, bits + 1);
  return std::fabs((std::isinf(next) ? cases::float_value(scalar, bits - 1) : next) - value);
}

PiglitArgument read_piglit_argument(Words& words, std::uint64_t& bytes_left) {
  PiglitArgument argument{.index = words.take_number("the parameter's index")};
  cases::Shape& shape = argument.shape;
  if (words.take_if("sampler")) {
    argument.contents = read_sampler(words);
  } else if (words.take_if("image")) {
    shape = named_shape(words, words.take("a type"));
    argument.contents = read_image(words, shape, bytes_left);
  } else if (words.take_if("buffer")) {
    const std::string type = words.take("a type and count");
    const std::size_t bracket = type.find('[');
    const auto count =
        bracket != type.npos && type.ends_with(']')
            ? cases::parse_scalar(Scalar::u64, type.substr(bracket + 1, type.size() - bracket - 2))
            : std::nullopt;
    if (!count) words.fail(fmt::format("write a buffer's type as int[4], not {}", type));
    shape = named_shape(words, type.substr(0, bracket));
    if (words.take_if("null")) {
      argument.contents = launch::NullBuffer{};
    } else {
      const PiglitData data = read_data(words, shape.slots[0].scalar);
      argument.contents =
          launch::Buffer{data_bytes(words, data, shape, *count, bytes_left), !data.is_random};
    }
  } else {
    shape = named_shape(words, words.take("a type"));
    if (words.take_if("null"))
      argument.contents = launch::LocalBuffer{shape.element_size};
    else
      argument.contents = launch::Value{
          data_bytes(words, read_data(words, shape.slots[0].scalar), shape, 1, bytes_left)};
  }
  if (words.take_if("tolerance")) {
    argument.tolerance = {cases::float_value(Scalar::f64, piglit_number(words, Scalar::f64)),
                          words.take_if("ulp")};
    if (!(argument.tolerance.amount >= 0) || std::isinf(argument.tolerance.amount))
      words.fail("a tolerance is a number, 0 or more");
  }
  words.expect_end();
  return argument;
}

std::vector<Allowed> piglit_expectation(const PiglitArgument& output, const cases::Shape& parameter,
                                        PiglitRules rules) {
  const launch::Bytes& bytes = *cases::bytes_of(output.contents);
  const Scalar written = output.shape.slots[0].scalar;
  const std::uint64_t compared = output.shape.slots.size() * lang::byte_size(written);
  std::vector<Allowed> cells(parameter.cells_in(bytes.size()));
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const lang::Slot slot = parameter.slot(i);
    const std::uint64_t bits = cases::read_scalar(bytes, slot);
    const std::uint64_t last_byte = slot.offset + lang::byte_size(slot.scalar) - 1;
    const bool is_padding =
        slot.offset % output.shape.element_size >= compared ||
        last_byte % output.shape.element_size >= compared ||
        (compared < output.shape.element_size && last_byte - slot.offset >= compared);
    if (is_padding || (slot.scalar != written && output.tolerance.amount))
      cells[i] = {.kind = Allowed::Kind::any};
    else if (slot.scalar != written)
      cells[i] = cases::allowing(slot.scalar, bits);
    else
      cells[i] = lang::is_float(written) ? float_within(written, bits, output.tolerance, rules)
                                         : integer_within(written, bits, output.tolerance.amount);
  }
  return cells;
}

}  // namespace cldelta::interop
