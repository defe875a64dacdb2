#include "generator/inputs/contents.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>

#include "case/arguments.h"
#include "case/data.h"
#include "case/write.h"
#include "generator/data.h"

namespace cldelta::generator {
namespace {

/// A longer buffer repeats itself. Prime, so that its rows differ.
constexpr std::uint64_t most_drawn_elements = 4093;

long double number_of(Scalar scalar, std::uint64_t bits) {
  if (lang::is_float(scalar)) return cases::float_value(scalar, bits);
  return lang::is_signed(scalar) ? static_cast<long double>(static_cast<std::int64_t>(bits))
                                 : static_cast<long double>(bits);
}

/// Of a number that the type holds.
std::uint64_t bits_of_number(Scalar scalar, long double number) {
  if (lang::is_float(scalar)) return cases::float_bits(scalar, static_cast<double>(number));
  return number < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(number))
                    : static_cast<std::uint64_t>(number);
}

/// The cells as the kernel reads them.
cases::Shape viewed_shape(const Subject& subject, std::uint32_t index) {
  cases::Shape shape = cases::shape_of(subject.kept.test, index);
  if (const auto view = subject.uses[index].viewed_as; view && shape.element_size == 1)
    return {lang::byte_size(*view), {{0, *view}}};
  return shape;
}

/// Of the finite values in every `step`th cell from `first`; 0 to 0 if there is none.
NumberRange range_of_cells(const cases::Shape& shape, const launch::Bytes& bytes,
                           std::uint64_t first, std::uint64_t step) {
  std::optional<NumberRange> range;
  for (std::uint64_t cell = first; cell < shape.cells_in(bytes.size()); cell += step) {
    const lang::Slot slot = shape.slot(cell);
    const long double number = number_of(slot.scalar, cases::read_scalar(bytes, slot));
    if (!std::isfinite(number)) continue;
    if (!range) range = {number, number};
    range = {std::min(range->low, number), std::max(range->high, number)};
  }
  return range.value_or(NumberRange{});
}

bool is_guessed(const Subject& subject, std::uint32_t index) {
  return std::ranges::count(subject.kept.guessed_arguments, index) > 0;
}

/// What the program is likely to give a scalar whose values in the case have that range.
NumberRange likely_range(const Subject& subject, std::uint32_t index, Scalar scalar,
                         NumberRange seen) {
  if (const auto rule = subject.rules.varied.find(subject.name(index));
      rule != subject.rules.varied.end() && rule->second)
    return *rule->second;
  if (subject.is_structural(index)) return seen;
  const bool is_constant = seen.low == seen.high;
  if (is_guessed(subject, index) || (is_constant && seen.low == 0)) {
    const long double modest = lang::is_float(scalar)         ? 4
                               : lang::byte_size(scalar) == 1 ? 255
                                                              : 100;
    // A scalar is more often a count or a factor.
    return {subject.type(index).is_scalar() ? 1 : -modest, modest};
  }
  if (!is_constant) return seen;
  const long double half =
      lang::is_float(scalar) ? seen.low / 2 : std::trunc((seen.low + (seen.low < 0 ? -1 : 1)) / 2);
  return {std::min(half, 2 * seen.low), std::max(half, 2 * seen.low)};
}

/// How the cells of one draw relate to each other.
enum class Arrangement : std::uint8_t {
  scattered,
  at_the_ends,
  equal,
  ascending,
  descending,
  sparse
};

long double draw_in_range(Random& random, Scalar scalar, NumberRange range) {
  if (range.low <= 0 && range.high >= 0 && random.chance(8)) return 0;
  if (random.chance(8)) return random.chance(50) ? range.low : range.high;
  const long double share = std::ldexp(static_cast<long double>(random.bits() >> 11), -53);
  const long double high = range.high + (lang::is_float(scalar) ? 0 : 1);
  const long double number = range.low * (1 - share) + high * share;
  // Whole floats tie, and add up exactly.
  const bool is_whole = lang::is_integer(scalar) || random.chance(15);
  return std::clamp(is_whole ? std::floor(number) : number, range.low, range.high);
}

/// Draws the values of one scalar of each element.
class FieldDrawer {
 public:
  /// Without a range, from all of the type.
  FieldDrawer(Random& random, Scalar scalar, std::optional<NumberRange> range)
      : random_(random), scalar_(scalar), range_(range) {}

  std::vector<std::uint64_t> draw(Arrangement arrangement, std::uint64_t count) {
    std::vector<std::uint64_t> cells(count, one());
    if (arrangement == Arrangement::equal) return cells;
    for (std::uint64_t& cell : cells)
      cell = arrangement == Arrangement::at_the_ends && range_
                 ? bits_of_number(scalar_, random_.chance(50) ? range_->low : range_->high)
                 : one();
    if (range_ && (arrangement == Arrangement::ascending || arrangement == Arrangement::descending))
      std::ranges::stable_sort(cells, {}, [&](std::uint64_t bits) {
        return number_of(scalar_, bits) * (arrangement == Arrangement::ascending ? 1 : -1);
      });
    return cells;
  }

 private:
  std::uint64_t one() {
    if (range_) return bits_of_number(scalar_, draw_in_range(random_, scalar_, *range_));
    if (scalar_ == Scalar::boolean) return random_.below(2U);
    return draw_scalar(random_, scalar_,
                       lang::is_float(scalar_) ? exact_bound : Bound{lang::bit_width(scalar_)});
  }

  Random& random_;
  Scalar scalar_;
  std::optional<NumberRange> range_;
};

/// Nothing stands for any value of the type.
std::optional<NumberRange> range_to_draw(const Subject& subject, std::uint32_t index, Scalar scalar,
                                         NumberRange seen, bool is_usual, Random& random) {
  const auto rule = subject.rules.varied.find(subject.name(index));
  const bool is_free = rule != subject.rules.varied.end() && !rule->second;
  NumberRange range = likely_range(subject, index, scalar, seen);
  if (!is_usual || (is_free && random.chance(60))) {
    // Far from its own, an index or a size fails at once, and shows nothing.
    if (!subject.is_structural(index) && random.chance(60)) return std::nullopt;
    const long double margin = random.chance(50) ? 1 : std::max(-range.low, range.high) + 1;
    range = {range.low - margin, range.high + margin};
  }
  range = within_type(range, scalar);
  return range.low <= range.high ? range : seen;
}

/// A value that the kernel compares the argument with.
std::optional<std::uint64_t> draw_compared(const Subject& subject, std::uint32_t index,
                                           bool is_usual, Random& random) {
  const Type& type = subject.type(index);
  const std::set<std::int64_t>& constants = subject.uses[index].constants;
  if (!type.is_scalar() || !type.is_integral() || constants.empty()) return std::nullopt;
  const auto rule = subject.rules.varied.find(subject.name(index));
  const bool has_range = rule != subject.rules.varied.end() && rule->second;
  // A switch between modes has no other usual values.
  const bool is_mode = is_usual && !has_range && !subject.is_structural(index);
  if (!is_mode && !random.chance(40)) return std::nullopt;
  const auto value =
      static_cast<long double>(*std::next(constants.begin(), random.below(std::ssize(constants))));
  const NumberRange held =
      within_type(has_range ? *rule->second : NumberRange{value, value}, type.scalar);
  if (value < held.low || value > held.high) return std::nullopt;
  return bits_of_number(type.scalar, value);
}

std::string contents_text(const Subject& subject, const cases::Case& test, std::uint32_t index,
                          const cases::Shape& shape) {
  constexpr std::size_t longest_shown = 60;
  const launch::Bytes& bytes = *cases::bytes_at(test, index);
  if (!subject.type(index).is_pointer() && !subject.type(index).is_opaque())
    if (const std::string text = cases::argument_text(test, index); text.size() <= longest_shown)
      return fmt::format("{} = {}", subject.name(index), text);
  const NumberRange range = range_of_cells(shape, bytes, 0, 1);
  bool is_finite = true;
  for (std::uint64_t cell = 0; cell < shape.cells_in(bytes.size()); ++cell)
    is_finite &= std::isfinite(
        number_of(shape.slot(cell).scalar, cases::read_scalar(bytes, shape.slot(cell))));
  const int digits = lang::is_float(shape.slots.front().scalar) ? 4 : 20;
  return fmt::format("{} holds {:.{}g} to {:.{}g}{}", subject.name(index), range.low, digits,
                     range.high, digits, is_finite ? "" : ", and infinities or NaN");
}

}  // namespace

bool has_variable_contents(const Subject& subject, std::uint32_t index) {
  const cases::Case& test = subject.kept.test;
  const launch::Buffer* buffer = cases::buffer_at(test, index);
  const launch::Bytes* bytes = cases::bytes_at(test, index);
  return bytes && !subject.rules.pinned.contains(subject.name(index)) &&
         (!buffer || buffer->initialized) && subject.usage[index].read &&
         viewed_shape(subject, index).cells_in(bytes->size()) > 0;
}

bool has_usual_contents(const Subject& subject, std::uint32_t index) {
  if (subject.rules.varied.contains(subject.name(index))) return true;
  const bool is_memory = subject.type(index).is_pointer() || subject.type(index).is_image();
  if (is_memory ? subject.holds_indices(index) : subject.is_structural(index)) return false;
  if (!subject.usage[index].written || is_guessed(subject, index)) return true;
  const NumberRange seen = range_of_cells(viewed_shape(subject, index),
                                          *cases::bytes_at(subject.kept.test, index), 0, 1);
  return seen.low < seen.high;
}

std::string redraw_contents(const Subject& subject, std::uint32_t index, bool is_usual,
                            Random& random, cases::Case& test) {
  const cases::Shape shape = viewed_shape(subject, index);
  const launch::Bytes& own = *cases::bytes_at(subject.kept.test, index);
  launch::Bytes& bytes = *cases::bytes_at(test, index);
  if (const auto compared = draw_compared(subject, index, is_usual, random)) {
    cases::write_scalar(bytes, shape.slot(0), *compared);
    return contents_text(subject, test, index, shape);
  }
  const std::uint64_t fields = shape.slots.size();
  const std::uint64_t elements = bytes.size() / shape.element_size;
  const auto arrangement =
      static_cast<Arrangement>(random.weighted({50, 10, 8, 8, 6, elements > 1 ? 18U : 0U}));
  for (std::uint64_t field = 0; field < fields; ++field) {
    const Scalar scalar = shape.slots[field].scalar;
    const NumberRange seen = range_of_cells(shape, own, field, fields);
    const std::vector<std::uint64_t> cells =
        FieldDrawer(random, scalar, range_to_draw(subject, index, scalar, seen, is_usual, random))
            .draw(arrangement, std::min(elements, most_drawn_elements));
    // Few cells change; but none may keep a value outside the user's range.
    const bool is_sparse =
        arrangement == Arrangement::sparse && !subject.rules.varied.contains(subject.name(index));
    const std::uint64_t step = is_sparse ? 1 + random.below(elements) : 1;
    for (std::uint64_t element = random.below(step); element < elements; element += step)
      cases::write_scalar(bytes, shape.slot(element * fields + field),
                          cells[element % cells.size()]);
  }
  return contents_text(subject, test, index, shape);
}

}  // namespace cldelta::generator
