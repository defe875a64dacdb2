#pragma once

#include <string_view>

#include "reference/values/float_operation.h"

namespace cldelta::reference::values {

/// A function with one right result for given operands, but for what `add_others` adds.
struct ExactFunction {
  Operation operation;
  /// 'f' for a float operand and 'i' for an int.
  std::string_view operands;
  double (*at)(const Format& format, double x, double y) = nullptr;
  /// Adds what the corners of a box do not show. Null if it is monotonic in every box.
  void (*add_others)(const Format& format, const Box& box, FloatOperation& operation,
                     FloatSet& set) = nullptr;
  bool gives_int = false;
  /// Whether even OpenCL C 1.2's unsafe math, which has no bounds, leaves it as it is.
  bool is_elementary = false;
  /// Whether its result is one of its operands, but for the sign.
  bool passes_operands_on = false;
};

/// What an operation returns; null if that has a tolerance.
const ExactFunction* find_exact_function(Operation operation);
/// What an operation stores through its pointer; null if it has none, or that has a tolerance.
const ExactFunction* find_stored_function(Operation operation);

Lane evaluate_exact(const ExactFunction& function, const Format& format, const Lane* arguments,
                    Evaluation& evaluation);

}  // namespace cldelta::reference::values
