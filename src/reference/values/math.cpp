#include "reference/values/arithmetic.h"
#include "reference/values/bounded_function.h"
#include "reference/values/exact_function.h"
#include "reference/values/families.h"

namespace cldelta::reference::values {
namespace {

LaneFunction exact_math(std::string_view name, const Format& format) {
  const ExactFunction* const function = find_exact_function(name);
  if (!function) return {};
  return [function, &format](const Lane* arguments, Evaluation& evaluation) {
    return evaluate_exact(*function, format, arguments, evaluation);
  };
}

LaneFunction bounded_math(std::string_view stem, const lang::Builtin& builtin,
                          const Format& format) {
  BoundedFunction bounded{.function = find_real_function(stem),
                          .accuracy = builtin.accuracy,
                          .is_native = builtin.name.starts_with("native_"),
                          .is_half = builtin.name.starts_with("half_")};
  if (!bounded.function) return {};
  if (builtin.precondition == lang::Precondition::in_domain)
    bounded.operand_limit = builtin.domains.at(0).high;
  return [bounded, &format](const Lane* arguments, Evaluation& evaluation) {
    return evaluate_bounded(bounded, format, arguments[0], arguments[1], evaluation);
  };
}

LaneFunction square_root(const lang::Builtin& builtin, const Format& format) {
  return [exact = exact_math("sqrt", format), bounded = bounded_math("sqrt", builtin, format),
          &format](const Lane* arguments, Evaluation& evaluation) {
    const FloatRules& rules = evaluation.rules;
    const bool is_exact =
        !rules.unsafe && (format.scalar == Scalar::f64 || rules.correctly_rounded_divide_sqrt);
    return (is_exact ? exact : bounded)(arguments, evaluation);
  };
}

LaneFunction returned_by_math(const lang::Builtin& builtin, const Format& format) {
  const std::string& name = builtin.name;
  if (name == "sqrt") return square_root(builtin, format);
  if (name == "sincos") return bounded_math("sin", builtin, format);
  if (name == "lgamma_r") return bounded_math("lgamma", builtin, format);
  if (name == "remquo") return exact_math("remainder", format);
  if (name == "fma" || name == "mad")
    return [&format, operation = name == "fma" ? float_fma : float_mad](const Lane* x,
                                                                        Evaluation& evaluation) {
      return operation(format, x[0], x[1], x[2], evaluation);
    };
  if (name == "nan")
    return [&format](const Lane*, Evaluation& evaluation) {
      return FloatOperation(evaluation).result(format, quiet_nan, {});
    };
  return builtin.accuracy.kind == lang::Accuracy::Kind::exact
             ? exact_math(builtin.stem, format)
             : bounded_math(builtin.stem, builtin, format);
}

}  // namespace

ValueFunction bind_math(const lang::Builtin& builtin, const lang::Signature& signature) {
  const Format& format = format_of(signature.parameters[0].scalar);
  return lanewise(signature, returned_by_math(builtin, format),
                  builtin.name == "sincos" ? bounded_math("cos", builtin, format)
                                           : exact_math(builtin.name + "*", format));
}

}  // namespace cldelta::reference::values
