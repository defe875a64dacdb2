#include "generator/data.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>

#include "case/data.h"

namespace cldelta::generator {
namespace {

/// Larger inputs keep their data: a kernel uses few of their cells.
constexpr std::size_t most_redrawn_bytes = 1 << 15;
constexpr double greatest_half = 65504;

std::uint64_t draw_integer(Random& random, const Bound& bound) {
  const unsigned bits = bound.bits;
  std::uint64_t value = random.bits();
  switch (random.weighted({20, 12, 10, 14, 3, 18, 23})) {
    case 0: value %= 10; break;
    case 1: value = low_bits(bits) - value % 3 % 2; break;
    case 2: value = low_bits(random.pick({7U, 8U, 15U, 16U, 24U, 31U, 32U})) + value % 4 - 1; break;
    case 3: value = low_bits(random.between(1, bits)) + value % 3; break;
    case 4: value = value % 256 * 0x0101010101010101 & low_bits(8 << random.below(4U)); break;
    case 5: value &= low_bits(random.between(1, bits)); break;
    default: break;
  }
  value &= low_bits(bits);
  return !bound.natural && random.chance(40) ? ~value : value;
}

/// A number with a random fraction, at least 2^low and below 2^(high + 1).
double draw_magnitude(Random& random, int low, int high) {
  const double fraction = 1 + std::ldexp(static_cast<double>(random.bits() >> 12), -52);
  return std::ldexp(fraction, low + random.below(high - low + 1));
}

double draw_finite(Random& random) {
  switch (random.weighted({18, 14, 8, 8, 52})) {
    case 0: return random.below(9);
    case 1: return random.below(40) + 0.5;
    case 2: return std::ldexp(1, random.below(17) - 8);
    case 3: {
      const double edge = std::ldexp(1, random.pick({7, 8, 15, 16, 23, 24, 31, 32}));
      return edge + random.pick({-1.0, -0.5, 0.0, 1.0});
    }
    default: return draw_magnitude(random, -6, 9);
  }
}

template <class Float>
double draw_extreme(Random& random, bool may_be_subnormal) {
  using Limits = std::numeric_limits<Float>;
  const int lowest = may_be_subnormal ? Limits::min_exponent - 1 : -30;
  switch (random.weighted({8, 8, 8, 4, 22, 8, 8, 14, may_be_subnormal ? 12U : 0U})) {
    case 0: return 0;
    case 1: return Limits::infinity();
    case 2: return Limits::quiet_NaN();
    case 3: return Limits::max();
    case 4: return draw_magnitude(random, lowest, Limits::max_exponent - 2);
    case 5: return random.between(1, 64) * (std::numbers::pi / 4);
    case 6: return draw_magnitude(random, 10, 65);
    case 7: {
      const int exponent = random.pick({-1, 0, 0, 23, 24, 31, 32, 52, 53, 63, 64});
      const auto edge = static_cast<Float>(std::ldexp(1, exponent));
      return std::nextafter(edge, random.pick({Float{0}, edge, Limits::max()}));
    }
    default:
      if (random.chance(40)) return random.pick({Limits::denorm_min(), Limits::min()});
      return draw_magnitude(random, lowest - Limits::digits + 1, lowest);
  }
}

/// A half that is not subnormal.
double draw_extreme_half(Random& random) {
  using Limits = std::numeric_limits<double>;
  if (random.chance(60)) return draw_magnitude(random, -13, 14);
  return random.pick({0.0, 0x1p-14, greatest_half, Limits::infinity(), Limits::quiet_NaN()});
}

/// The integers that the program spells out, in literals and `case` labels.
std::vector<std::uint64_t> constants_of(const lang::Program& program) {
  std::vector<std::uint64_t> constants;
  lang::walk(program, [&](const Node& node) {
    if (const auto* label = node.get_if<lang::CaseLabel>(); label && label->value)
      constants.push_back(*label->value);
    if (node.is<lang::Literal>() && node.type.is_integral())
      constants.push_back(node.as<lang::Literal>().bits);
  });
  std::sort(constants.begin(), constants.end());
  constants.erase(std::unique(constants.begin(), constants.end()), constants.end());
  return constants;
}

/// Makes random data meet the code and each other, which by chance they seldom would.
class Coincidences {
 public:
  Coincidences(Random& random, const lang::Program& program)
      : random_(random), constants_(constants_of(program)) {}

  /// Sets some numbers to a constant of the program or its neighbour, and some to what an earlier
  /// input has in the same place.
  void add_to(launch::Bytes& bytes, const cases::Shape& shape, const Bound& bound) {
    const Scalar scalar = shape.slot(0).scalar;
    std::vector<std::uint64_t> cells = cases::to_cells(shape, bytes);
    std::vector<std::uint64_t>& earlier = earlier_[lang::is_float(scalar) ? scalar : Scalar::u64];
    const unsigned near_constants = lang::is_integer(scalar) && !constants_.empty() ? 20 : 0;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const std::size_t kind = random_.weighted({near_constants, earlier.empty() ? 0U : 10U, 70});
      if (kind == 2) continue;
      const std::uint64_t bits =
          lang::canonical(scalar, kind == 0 ? near_constant() : earlier[cell % earlier.size()]);
      if (meets(bound_of(scalar, bits), bound)) cells[cell] = bits;
    }
    bytes = cases::to_bytes(shape, cells);
    // An inexact input may hold subnormals, which a device may flush.
    if (bound.grade != Grade::inexact) earlier = std::move(cells);
  }

 private:
  std::uint64_t near_constant() {
    const std::uint64_t constant = random_.pick(constants_);
    return random_.pick({constant, constant, constant, constant - 1, constant + 1, -constant});
  }

  Random& random_;
  std::vector<std::uint64_t> constants_;
  std::map<Scalar, std::vector<std::uint64_t>> earlier_;  ///< All integers count as one type.
};

}  // namespace

std::uint64_t draw_in_domain(Random& random, Scalar scalar, const lang::Domain& domain) {
  const int spread = scalar == Scalar::f16 ? 13 : 30;
  const double greatest = scalar == Scalar::f16 ? greatest_half : 0x1p40;
  double value = random.chance(70) ? draw_finite(random) : draw_magnitude(random, -spread, spread);
  if (random.chance(50)) value = -value;
  const double low = std::max(domain.low, -greatest);
  const double high = std::min(domain.high, greatest);
  if (value < low || value > high || (high - low < 0x1p12 && random.chance(50)))
    value = low + std::min(high - low, 0x1p12) * (draw_magnitude(random, 0, 0) - 1);
  return cases::float_bits(scalar, value);
}

std::uint64_t draw_scalar(Random& random, Scalar scalar, const Bound& bound,
                          const lang::Domain& domain) {
  const Bound need = tightened(bound, scalar);
  if (lang::is_integer(scalar)) return lang::canonical(scalar, draw_integer(random, need));
  if (need.grade == Grade::whole) {
    const auto whole = static_cast<std::int64_t>(draw_integer(random, {std::max(need.bits, 1U)}));
    return cases::float_bits(scalar, static_cast<double>(whole));
  }
  const bool anything = need.grade == Grade::inexact;
  const bool is_half = scalar == Scalar::f16;
  if (anything && random.chance(is_half ? 30 : 55)) return draw_in_domain(random, scalar, domain);
  if (anything && is_half && random.chance(75)) return random.bits() & 0xffff;
  if (need.grade == Grade::finite && std::isfinite(domain.high))
    return draw_in_domain(random, scalar, domain);
  double value = 0;
  if (need.grade == Grade::finite || random.chance(anything ? 20 : 60))
    value = is_half ? std::min(draw_finite(random), greatest_half) : draw_finite(random);
  else if (is_half)
    value = draw_extreme_half(random);
  else
    value = scalar == Scalar::f64 ? draw_extreme<double>(random, anything)
                                  : draw_extreme<float>(random, anything);
  return cases::float_bits(scalar, !std::isnan(value) && random.chance(40) ? -value : value);
}

launch::Bytes draw_bytes(Random& random, const lang::Layout& layout, const Type& parameter,
                         std::uint64_t count, const Facts& facts) {
  const bool is_numeric = (parameter.is_pointer() ? *parameter.element : parameter).is_numeric();
  const cases::Shape shape = cases::shape_of(layout, parameter);
  std::vector<std::uint64_t> cells;
  cells.reserve(count * shape.slots.size());
  for (std::uint64_t element = 0; element < count; ++element)
    for (const lang::Slot& slot : shape.slots)
      cells.push_back(draw_scalar(
          random, slot.scalar, is_numeric ? facts.bound : usual_bound(slot.scalar), facts.domain));
  return cases::to_bytes(shape, cells);
}

launch::Bytes* contents_of(launch::Argument& argument) {
  if (auto* value = std::get_if<launch::Value>(&argument)) return &value->bytes;
  auto* buffer = std::get_if<launch::Buffer>(&argument);
  return buffer ? &buffer->bytes : nullptr;
}

bool redraw_inputs(Random& random, const lang::Program& program, const Knowledge& knowledge,
                   launch::Launch& launch) {
  const lang::Layout layout(program);
  const Node& kernel = *lang::find_function(program, launch.kernel);
  Coincidences coincidences(random, program);
  bool changed = false;
  for (std::size_t position = 0; position < launch.arguments.size(); ++position) {
    const Type& type = kernel.child(position).type;
    const Facts* facts = knowledge.find(kernel.child(position).id);
    launch::Bytes* bytes = contents_of(launch.arguments[position]);
    if (!facts || !facts->is_input || !bytes || bytes->size() > most_redrawn_bytes) continue;
    const Type& element = type.is_pointer() ? *type.element : type;
    *bytes = draw_bytes(random, layout, type, bytes->size() / layout.size_of(element), *facts);
    const bool has_domain = std::isfinite(facts->domain.low) || std::isfinite(facts->domain.high);
    if (element.is_numeric() && element.scalar != Scalar::f16 && !has_domain)
      coincidences.add_to(*bytes, cases::shape_of(layout, type),
                          tightened(facts->bound, element.scalar));
    changed = true;
  }
  return changed;
}

}  // namespace cldelta::generator
