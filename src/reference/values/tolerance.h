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
                                           double usual_ulp, const FloatSet& x, const FloatSet& y,
                                           const FloatRules& rules);

}  // namespace cldelta::reference::values
