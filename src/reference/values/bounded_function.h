#pragma once

#include "reference/values/operations.h"
#include "reference/values/real_function.h"

namespace cldelta::reference::values {

/// A real function with the accuracy that one builtin or operator promises for it.
struct BoundedFunction {
  const RealFunction* function = nullptr;
  lang::Accuracy accuracy;
  /// For the native_ functions, which need not keep the special cases either.
  bool is_native = false;
  /// For the half_ functions, which may flush on any device.
  bool is_half = false;
  /// Past this magnitude of the first operand, the result is unspecified.
  double operand_limit = infinity;
};

/// Which of an accuracy's bounds holds for a type.
constexpr double ulp_bound(const lang::Accuracy& accuracy, Scalar type, bool is_embedded) {
  if (type == Scalar::f64) return accuracy.double_ulp;
  if (type == Scalar::f16) return is_embedded ? accuracy.embedded_half_ulp : accuracy.half_ulp;
  return is_embedded ? accuracy.embedded_float_ulp : accuracy.float_ulp;
}

/// `second` is ignored by a function of one operand.
Lane evaluate_bounded(const BoundedFunction& bounded, const Format& format, const Lane& first,
                      const Lane& second, Evaluation& evaluation);

}  // namespace cldelta::reference::values
