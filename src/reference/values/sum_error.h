#pragma once

namespace cldelta::reference::values {

/// What rounding takes from `a + b`, exactly (Knuth's two-sum).
inline double sum_error(double a, double b) {
  const double sum = a + b, part = sum - a;
  return (a - (sum - part)) + (b - part);
}

}  // namespace cldelta::reference::values
