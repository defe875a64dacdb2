#include "case/data.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "case/arguments.h"
#include "case/images.h"
#include "case/limits.h"
#include "case/sequence.h"
#include "case/source.h"
#include "lang/half.h"

namespace cldelta::cases {
namespace {

using lang::Scalar;

std::uint64_t sign_bit(Scalar scalar) { return std::uint64_t{1} << (lang::bit_width(scalar) - 1); }

std::optional<std::uint64_t> parse_digits(std::string_view text) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  if (is_hex) text.remove_prefix(2);
  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto read = std::from_chars(text.data(), end, value,
                                    is_hex                  ? 16
                                    : text.starts_with('0') ? 8
                                                            : 10);
  const std::string_view suffix(read.ptr, end);
  if (read.ec != std::errc{} || suffix.size() > 3 ||
      suffix.find_first_not_of("uUlL") != suffix.npos)
    return std::nullopt;
  return value;
}

std::optional<std::uint64_t> parse_integer(Scalar scalar, std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const auto magnitude = text == "true" ? 1 : text == "false" ? 0 : parse_digits(text);
  if (!magnitude) return std::nullopt;
  const std::uint64_t largest = lang::is_signed(scalar) ? sign_bit(scalar) - !negative
                                : negative              ? 0
                                           : lang::canonical(scalar, ~std::uint64_t{0});
  if (*magnitude > largest) return std::nullopt;
  return negative ? -*magnitude : *magnitude;
}

std::optional<std::uint64_t> parse_float(Scalar scalar, std::string_view written) {
  if (written.starts_with("nan(") && written.ends_with(')')) {
    const auto bits = parse_digits(written.substr(4, written.size() - 5));
    const bool fits = bits && *bits == lang::canonical(scalar, *bits) && is_nan(scalar, *bits);
    return fits ? bits : std::nullopt;
  }
  const std::string text(written);
  char* end = nullptr;
  // Rounding first to double could round a float twice.
  const double value =
      scalar == Scalar::f32 ? std::strtof(text.c_str(), &end) : std::strtod(text.c_str(), &end);
  const std::string_view suffix = written.substr(end - text.c_str());
  if (end == text.c_str() || suffix.size() > 1 || suffix.find_first_not_of("fFhH") != suffix.npos)
    return std::nullopt;
  const std::uint64_t bits = float_bits(scalar, value);
  const bool overflows =
      std::isinf(float_value(scalar, bits)) && text.find_first_of("iI") == text.npos;
  return overflows ? std::nullopt : std::optional(bits);
}

}  // namespace

Shape shape_of(const lang::Layout& layout, const lang::Type& parameter) {
  const lang::Type& element = parameter.is_pointer() ? *parameter.element : parameter;
  const std::uint64_t size = layout.size_of(element);
  if (size > max_element_bytes)
    throw std::runtime_error(fmt::format(
        "one element of a parameter is larger than the limit of {} MiB", max_element_bytes >> 20));
  std::vector<lang::Slot> slots;
  if (size && !element.is_opaque()) slots = layout.slots_of(element);
  if (slots.empty()) return {1, {{0, Scalar::u8}}};
  return {size, std::move(slots)};
}

Shape shape_of(const Case& test, std::uint32_t argument) {
  if (argument < test.launch().arguments.size())
    if (const auto* image = image_at(test, argument)) return image_shape(*image);
  return shape_of(test, Passing{0, argument});
}

Shape shape_of(const Case& test, BufferId buffer) {
  if (const launch::Image* image = test.buffers[buffer].image()) return image_shape(*image);
  return shape_of(test, typing_argument(test, buffer));
}

Shape image_shape(const launch::Image& image) {
  const Scalar channel = channel_scalar(image);
  return {lang::byte_size(channel), {{0, channel}}};
}

std::uint64_t read_scalar(const launch::Bytes& bytes, lang::Slot slot) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t bits = 0;
  std::memcpy(&bits, &bytes[slot.offset], lang::byte_size(slot.scalar));
  return lang::canonical(slot.scalar, bits);
}

void write_scalar(launch::Bytes& bytes, lang::Slot slot, std::uint64_t bits) {
  std::memcpy(&bytes[slot.offset], &bits, lang::byte_size(slot.scalar));
}

std::vector<std::uint64_t> to_cells(const Shape& shape, const launch::Bytes& bytes) {
  std::vector<std::uint64_t> cells(shape.cells_in(bytes.size()));
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = read_scalar(bytes, shape.slot(i));
  return cells;
}

launch::Bytes to_bytes(const Shape& shape, std::span<const std::uint64_t> cells) {
  const std::size_t elements = (cells.size() + shape.slots.size() - 1) / shape.slots.size();
  launch::Bytes bytes(elements * shape.element_size);
  for (std::size_t i = 0; i < cells.size(); ++i) write_scalar(bytes, shape.slot(i), cells[i]);
  return bytes;
}

const launch::Bytes* bytes_of(const launch::Argument& argument) {
  return std::visit(
      [](const auto& kind) -> const launch::Bytes* {
        if constexpr (requires { kind.bytes; }) return &kind.bytes;
        return nullptr;
      },
      argument);
}

double float_value(Scalar scalar, std::uint64_t bits) {
  if (scalar == Scalar::f16) return lang::half_value(bits);
  if (scalar == Scalar::f32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  return std::bit_cast<double>(bits);
}

std::uint64_t float_bits(Scalar scalar, double value) {
  if (scalar == Scalar::f16) return lang::half_bits(value);
  if (scalar == Scalar::f32) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  return std::bit_cast<std::uint64_t>(value);
}

bool is_nan(Scalar scalar, std::uint64_t bits) {
  return lang::is_float(scalar) && std::isnan(float_value(scalar, bits));
}

std::string format_scalar(Scalar scalar, std::uint64_t bits) {
  if (lang::is_signed(scalar)) return std::to_string(static_cast<std::int64_t>(bits));
  if (lang::is_integer(scalar)) return std::to_string(bits);
  if (is_nan(scalar, bits))
    return bits == float_bits(scalar, NAN) ? "nan" : fmt::format("nan({:#x})", bits);
  const double value = float_value(scalar, bits);
  const std::string text = scalar == Scalar::f64 ? fmt::format("{}", value)
                                                 : fmt::format("{}", static_cast<float>(value));
  return text.find_first_of(".ei") == text.npos ? text + ".0" : text;
}

std::optional<std::uint64_t> parse_scalar(Scalar scalar, std::string_view text) {
  return lang::is_float(scalar) ? parse_float(scalar, text) : parse_integer(scalar, text);
}

Allowed allowing(Scalar scalar, std::uint64_t bits, std::uint64_t ulps) {
  if (is_nan(scalar, bits)) return {.kind = Allowed::Kind::nan, .nominal = float_bits(scalar, NAN)};
  if (!ulps || lang::is_integer(scalar) || std::isinf(float_value(scalar, bits)))
    return {.nominal = bits};
  // Floats of one sign are in the order of their bits.
  const std::uint64_t infinity = float_bits(scalar, INFINITY);
  const std::uint64_t sign = bits & sign_bit(scalar);
  const std::uint64_t magnitude = bits ^ sign;
  const std::uint64_t outward = sign | (magnitude + std::min(ulps, infinity - magnitude));
  const std::uint64_t inward =
      ulps < magnitude ? sign | (magnitude - ulps)
                       : (sign ^ sign_bit(scalar)) | std::min(ulps - magnitude, infinity);
  return {.kind = Allowed::Kind::range,
          .nominal = bits,
          .low = sign ? outward : inward,
          .high = sign ? inward : outward};
}

}  // namespace cldelta::cases
