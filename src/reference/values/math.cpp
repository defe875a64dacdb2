#include "reference/values/arithmetic.h"
#include "reference/values/bounded_function.h"
#include "reference/values/exact_function.h"
#include "reference/values/families.h"

namespace cldelta::reference::values {
namespace {

LaneFunction exact_math(const ExactFunction* function, const Format& format) {
  if (!function) return {};
  return [function, &format](const Lane* arguments, Evaluation& evaluation) {
    return evaluate_exact(*function, format, arguments, evaluation);
  };
}

LaneFunction bounded_math(Operation operation, const lang::Builtin& builtin, const Format& format) {
  BoundedFunction bounded{.function = find_real_function(operation),
                          .accuracy = builtin.accuracy,
                          .is_native = builtin.precision == lang::Precision::native,
                          .is_half = builtin.precision == lang::Precision::half};
  if (!bounded.function) return {};
  if (builtin.precondition == lang::Precondition::in_domain)
    bounded.operand_limit = builtin.domains.at(0).high;
  return [bounded, &format](const Lane* arguments, Evaluation& evaluation) {
    return evaluate_bounded(bounded, format, arguments[0], arguments[1], evaluation);
  };
}

LaneFunction square_root(const lang::Builtin& builtin, const Format& format) {
  return [exact = exact_math(find_exact_function(Operation::sqrt), format),
          bounded = bounded_math(Operation::sqrt, builtin, format),
          &format](const Lane* arguments, Evaluation& evaluation) {
    const bool is_exact = rounds_divide_and_sqrt(format, evaluation.rules);
    return (is_exact ? exact : bounded)(arguments, evaluation);
  };
}

LaneFunction returned_by_math(const lang::Builtin& builtin, const Format& format) {
  switch (builtin.operation) {
    case Operation::sqrt:
      if (builtin.precision == lang::Precision::full) return square_root(builtin, format);
      break;
    case Operation::sincos: return bounded_math(Operation::sin, builtin, format);
    case Operation::lgamma_r: return bounded_math(Operation::lgamma, builtin, format);
    case Operation::remquo: return exact_math(find_exact_function(Operation::remainder), format);
    case Operation::fma:
    case Operation::mad:
      return [&format, function = builtin.operation == Operation::fma ? float_fma : float_mad](
                 const Lane* x, Evaluation& evaluation) {
        return function(format, x[0], x[1], x[2], evaluation);
      };
    case Operation::nan:
      return [&format](const Lane*, Evaluation& evaluation) {
        return FloatOperation(evaluation).result(format, quiet_nan, {});
      };
    default: break;
  }
  return builtin.accuracy.kind == lang::Accuracy::Kind::exact
             ? exact_math(find_exact_function(builtin.operation), format)
             : bounded_math(builtin.operation, builtin, format);
}

}  // namespace

ValueFunction bind_math(const lang::Builtin& builtin, const lang::Signature& signature) {
  const Format& format = format_of(signature.parameters[0].scalar);
  return lanewise(signature, returned_by_math(builtin, format),
                  builtin.operation == Operation::sincos
                      ? bounded_math(Operation::cos, builtin, format)
                      : exact_math(find_stored_function(builtin.operation), format));
}

}  // namespace cldelta::reference::values
