#pragma once

#include "reference/values/float_set.h"

namespace cldelta::reference::values {

/// A function's true values over a box.
struct Image {
  Real low = infinity;
  Real high = -infinity;
  bool nan = false;

  void add(Real value) {
    nan |= std::isnan(value);
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

struct RealFunction;

/// Computes one function for operands of one format, well within 1/32 of its ULP.
struct Approximation {
  const RealFunction& function;
  const Format& format;

  Real operator()(double x, double y = 0) const;
  Real relative_error() const { return format.scalar == Scalar::f64 ? 0x1p-59L : 0x1p-44L; }
  /// The correctly rounded result, given the approximate one.
  double rounded(Real approximate, double x, double y) const;
};

enum class SecondOperand : std::uint8_t { none, real, integer };

/// A function whose result has a tolerance. Its true value comes from the host's library in a
/// higher precision, and from MPFR where that is too close to a tie to settle the rounding.
struct RealFunction {
  Operation operation;
  SecondOperand second = SecondOperand::none;
  /// From the host's library, in more precision than the operands have, with the special cases that
  /// OpenCL prescribes.
  double (*for_floats)(double x, double y) = nullptr;
  Real (*for_doubles)(Real x, Real y) = nullptr;
  /// The correctly rounded result from MPFR, where it is finite and not zero.
  double (*precise)(const Format& format, double x, double y) = nullptr;
  /// Adds what the corners of a box do not show. Null if it is monotonic in every box.
  void (*add_interior)(const Approximation& at, const Box& box, Image& image) = nullptr;
  /// Whether the specification prescribes `value`, which is finite, at this point.
  bool (*is_prescribed)(double x, double y, Real value) = nullptr;
};

/// Null for an operation that has no tolerance.
const RealFunction* find_real_function(Operation operation);

}  // namespace cldelta::reference::values
