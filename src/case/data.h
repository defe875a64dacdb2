#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "case/case.h"
#include "lang/layout.h"

// An argument's bytes as flat scalars, called cells. A scalar's bits are always canonical.
namespace cldelta::cases {

/// The byte that fills an uninitialized buffer, unless its case says otherwise.
constexpr std::uint8_t uninitialized_marker = 0xcd;

/// How the bytes of one parameter divide into elements, and each element into cells.
struct Shape {
  std::uint64_t element_size = 1;
  std::vector<lang::Slot> slots;  ///< Of one element.

  std::uint64_t cells_in(std::uint64_t bytes) const { return bytes / element_size * slots.size(); }
  /// The type of a cell, and its offset from the start of the buffer.
  lang::Slot slot(std::uint64_t cell) const {
    const lang::Slot& first = slots[cell % slots.size()];
    return {cell / slots.size() * element_size + first.offset, first.scalar};
  }
};

/// Of a pointer parameter's target, or of a value parameter itself.
Shape shape_of(const lang::Layout& layout, const lang::Type& parameter);
/// Of the kernel's parameter at that position. An image's cells are its channels.
Shape shape_of(const Case& test, std::uint32_t argument);
Shape shape_of(const Case& test, BufferId buffer);
Shape image_shape(const launch::Image& image);

std::uint64_t read_scalar(const launch::Bytes& bytes, lang::Slot slot);
void write_scalar(launch::Bytes& bytes, lang::Slot slot, std::uint64_t bits);

std::vector<std::uint64_t> to_cells(const Shape& shape, const launch::Bytes& bytes);
/// Whole elements, with zeros for padding and for cells that are not given.
launch::Bytes to_bytes(const Shape& shape, std::span<const std::uint64_t> cells);

/// The initial contents of a Value, Buffer or Image; null for the other kinds.
const launch::Bytes* bytes_of(const launch::Argument& argument);

/// The shortest text that reads back as the same value: "-3", "0.1", "-0.0", "inf", "nan", and
/// for any other NaN its bits, "nan(0xffc00001)".
std::string format_scalar(lang::Scalar scalar, std::uint64_t bits);

/// Reads that text, or an OpenCL C literal. Empty if it is no number, or does not fit the type.
std::optional<std::uint64_t> parse_scalar(lang::Scalar scalar, std::string_view text);

/// A half's, float's or double's value, exactly; and the nearest one to a value.
double float_value(lang::Scalar scalar, std::uint64_t bits);
std::uint64_t float_bits(lang::Scalar scalar, double value);

bool is_nan(lang::Scalar scalar, std::uint64_t bits);

/// What a value allows when nothing else is said: itself, or for a NaN any NaN. With `ulps`, a
/// finite float also allows that many of its neighbours on each side.
Allowed allowing(lang::Scalar scalar, std::uint64_t bits, std::uint64_t ulps = 0);

}  // namespace cldelta::cases
