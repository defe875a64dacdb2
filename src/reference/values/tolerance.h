#pragma once

#include <optional>

#include "reference/values/float_set.h"
#include "reference/values/operations.h"

namespace cldelta::reference::values {

/// How far a result may lie from the true one: by either measure.
struct Tolerance {
  double ulp = 0;
  Real absolute = 0;
};

/// Every value of the format within the tolerance of some real from `low` to `high`, and infinity
/// where the next value past the greatest would be.
FloatSet within_tolerance(const Format& format, Real low, Real high, const Tolerance& tolerance);

/// A function's tolerance under unsafe math, given its usual bound; nothing where it has none.
std::optional<Tolerance> relaxed_tolerance(Operation operation, const Format& format,
                                           double usual_ulp, const FloatSet& x,
                                           const FloatRules& rules);

/// The relative error that is taken for plausible where the specification sets no bound: for float,
/// that of the half_ functions; for double, a float's precision; for half, 8 ULP.
constexpr double plausible_error(const Format& format) {
  return format.scalar == Scalar::f16 ? 0x1p-7 : format.scalar == Scalar::f32 ? 0x1p-10 : 0x1p-23;
}

/// The same as a tolerance, with room for the formula that a function may be derived by.
Tolerance plausible_tolerance(Operation operation, const Format& format, const FloatSet& y);

/// What a function may plausibly take its first operand for: a periodic one reduces it inexactly.
FloatSet plausible_operand(Operation operation, const Format& format, const FloatSet& x);

}  // namespace cldelta::reference::values
