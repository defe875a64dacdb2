#pragma once

#include <optional>

#include "reference/values/lane.h"

// Between lanes and real numbers, for the builtins that the machine computes itself.
namespace cldelta::reference {

/// Wider than every float type, so that its own rounding is lost in any bound.
using Real = long double;

struct Interval {
  Real nominal = 0;
  Real low = 0;
  Real high = 0;

  Real magnitude() const;
};

/// Nothing if the float may be infinite, NaN or anything at all.
std::optional<Interval> finite_interval(lang::Scalar type, const Lane& lane);

/// The floats of a type from `low` to `high`, each end rounded outward, with both zeros if it
/// holds one.
Lane float_range(lang::Scalar type, const Interval& interval, Cause cause, lang::NodeId origin);

/// The significant bits of a float type, and its least normal and greatest finite values.
int precision_of(lang::Scalar type);
Real least_normal(lang::Scalar type);
Real greatest_finite(lang::Scalar type);

}  // namespace cldelta::reference
