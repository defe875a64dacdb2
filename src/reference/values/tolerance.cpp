#include "reference/values/tolerance.h"

#include <algorithm>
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

bool is_periodic(Operation operation) {
  using enum lang::Operation;
  return operation == sin || operation == cos || operation == tan || operation == sinpi ||
         operation == cospi || operation == tanpi;
}

/// Whether a usual formula cancels near a root, so that only the absolute error stays small.
bool cancels_at_roots(Operation operation) {
  using enum lang::Operation;
  constexpr Operation cancelling[] = {acos,   acosh,   acospi, asin,   asinh, asinpi, atan,
                                      atan2,  atan2pi, atanh,  atanpi, erf,   erfc,   expm1,
                                      lgamma, log,     log10,  log1p,  log2,  sinh,   tanh};
  return is_periodic(operation) || std::ranges::count(cancelling, operation) != 0;
}

}  // namespace

FloatSet within_tolerance(const Format& format, Real low, Real high, const Tolerance& tolerance) {
  FloatSet set;
  set.add(-greatest_within(format, -high, -low, tolerance));
  set.add(greatest_within(format, low, high, tolerance));
  // A half that overflows may live on as a finite float.
  if (format.scalar == Scalar::f16 && std::isfinite(low))
    set.low = std::min(set.low, format.greatest);
  if (format.scalar == Scalar::f16 && std::isfinite(high))
    set.high = std::max(set.high, -format.greatest);
  return set;
}

std::optional<Tolerance> relaxed_tolerance(Operation operation, const Format& format,
                                           double usual_ulp, const FloatSet& x,
                                           const FloatRules& rules) {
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

Tolerance plausible_tolerance(Operation operation, const Format& format, const FloatSet& y) {
  const double error = plausible_error(format);
  // exp2(y * log2(x)) multiplies the logarithm's absolute error, 4 epsilon, by y.
  const bool is_power =
      operation == Operation::pow || operation == Operation::powr || operation == Operation::pown;
  const double of_power = is_power && y.is_finite() ? 8 * y.greatest_magnitude() : 0;
  return {error / format.epsilon + std::min(of_power, 1 / format.epsilon),
          cancels_at_roots(operation) ? error : format.least_normal};
}

FloatSet plausible_operand(Operation operation, const Format& format, const FloatSet& x) {
  if (!is_periodic(operation) || !x.is_finite()) return x;
  return within_tolerance(format, x.low, x.high, {4, plausible_error(format) / 2});
}

}  // namespace cldelta::reference::values
