#pragma once

#include "reference/values/float_format.h"
#include "reference/values/operations.h"

namespace cldelta::reference::values {

Lane integer_arithmetic(lang::BinaryOp op, Scalar type, const Lane& left, Scalar right_type,
                        const Lane& right, Evaluation& evaluation);
Lane integer_arithmetic(lang::UnaryOp op, Scalar type, const Lane& operand, Evaluation& evaluation);

/// The bitwise operators and the shifts, with an operand that is a constant of the same type.
Lane with_constant(lang::BinaryOp op, Scalar type, const Lane& left, std::uint64_t right);

/// Whether `/` and sqrt are correctly rounded.
inline bool rounds_divide_and_sqrt(const Format& format, const FloatRules& rules) {
  return !rules.unsafe && (format.scalar == Scalar::f64 ||
                           (format.scalar == Scalar::f32 && rules.correctly_rounded_divide_sqrt));
}

Lane float_negate(const Format& format, const Lane& operand, Evaluation& evaluation);
Lane float_add(const Format& format, const Lane& left, const Lane& right, Evaluation& evaluation);
Lane float_subtract(const Format& format, const Lane& left, const Lane& right,
                    Evaluation& evaluation);
Lane float_multiply(const Format& format, const Lane& left, const Lane& right,
                    Evaluation& evaluation);
Lane float_divide(const Format& format, const Lane& left, const Lane& right,
                  Evaluation& evaluation);
Lane float_fma(const Format& format, const Lane& a, const Lane& b, const Lane& c,
               Evaluation& evaluation);
Lane float_mad(const Format& format, const Lane& a, const Lane& b, const Lane& c,
               Evaluation& evaluation);

}  // namespace cldelta::reference::values
