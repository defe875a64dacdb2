#include "reference/values/tolerance.h"

#include <numbers>

namespace cldelta::reference::values {
namespace {

double greatest_within(const Format& format, Real low, Real high, const Tolerance& tolerance) {
  if (std::isinf(high)) return high < 0 ? -infinity : infinity;
  // Below zero, a real a little further down may lie in a coarser binade and reach further up.
  const Real gap = ulp_at(format, high);
  const Real coarsest = high < 0 ? std::max(low, high - 2 * tolerance.ulp * gap) : high;
  const Real end =
      high + std::max(tolerance.ulp * Real{ulp_at(format, coarsest)}, tolerance.absolute);
  if (end >= Real{format.greatest} + ulp_at(format, format.greatest)) return infinity;
  return end == 0 ? 0.0 : round_to(format, end, Rounding::toward_negative);
}

bool lies_within(const FloatSet& set, double low, double high) {
  return set.low >= low && set.high <= high;
}

bool has_magnitude_within(const FloatSet& set, double limit) {
  return set.least_magnitude() >= 1 / limit && set.greatest_magnitude() <= limit;
}

}  // namespace

FloatSet within_tolerance(const Format& format, Real low, Real high, const Tolerance& tolerance) {
  FloatSet set;
  set.add(-greatest_within(format, -high, -low, tolerance));
  set.add(greatest_within(format, low, high, tolerance));
  return set;
}

std::optional<Tolerance> relaxed_tolerance(Operation operation, const Format& format,
                                           double usual_ulp, const FloatSet& x, const FloatSet& y,
                                           const FloatRules& rules) {
  if (operation == Operation::divide) {
    // Wide enough for a product with a reciprocal that has the usual error.
    const bool is_bounded = has_magnitude_within(x, 0x1p62) && has_magnitude_within(y, 0x1p62);
    return is_bounded ? std::optional(Tolerance{2 * std::max(usual_ulp, 2.5) + 1}) : std::nullopt;
  }
  if (!rules.relaxed_bounds || format.scalar != Scalar::f32) return std::nullopt;
  using enum lang::Operation;
  const auto absolute_within = [&](double limit) {
    return lies_within(x, -limit, limit) ? std::optional(Tolerance{usual_ulp, 0x1p-11L})
                                         : std::nullopt;
  };
  switch (operation) {
    case sin:
    case cos: return absolute_within(std::numbers::pi);
    case sinpi:
    case cospi: return absolute_within(1);
    case exp:
    case exp2:
      return Tolerance{usual_ulp + std::floor(2 * std::min(x.greatest_magnitude(), 0x1p20))};
    case log:
    case log2:
    case log10: return Tolerance{usual_ulp, x.reaches(0.5, 2) ? 0x1p-21L : 0};
    case acos:
    case asin:
    case atan: return Tolerance{std::max(usual_ulp, 4096.0)};
    case sqrt:
    case rsqrt:
    case hypot:
    case erf:
    case erfc:
    case tgamma:
    case degrees:
    case radians: return Tolerance{usual_ulp};
    // The rest may be derived by formulas, whose error has no bound.
    default: return std::nullopt;
  }
}

}  // namespace cldelta::reference::values
