#include "reference/values/exact_function.h"
#include "reference/values/estimate.h"
#include "reference/values/tolerance.h"

namespace cldelta::reference::values {

Lane evaluate_exact(const ExactFunction& function, const Format& format, const Lane* arguments,
                    Evaluation& evaluation) {
  FloatOperation operation(evaluation);
  if (function.passes_operands_on) operation.passes_operands_on();
  std::array<Pieces, 2> pieces;
  double nominals[2] = {};
  for (std::size_t i = 0; i < function.operands.size(); ++i) {
    const Lane& lane = arguments[i];
    if (function.operands[i] == 'i') {
      const FloatSet range = operation.read_int(lane);
      pieces[i].items[0] = {range.low, range.high};
      nominals[i] = static_cast<std::int32_t>(lane.bits);
      continue;
    }
    pieces[i] = pieces_of(format, operation.read(format, lane));
    nominals[i] = decode(format, lane.bits);
    // copysign looks at the sign of a NaN, which is open unless the lane's bits are certain.
    if (Piece& first = pieces[i].items[0]; std::isnan(first.low)) {
      if (lane.is_certain())
        first = {nominals[i], nominals[i]};
      else
        pieces[i].items.at(pieces[i].count++) = {-quiet_nan, -quiet_nan};
    }
  }

  FloatSet set;
  for_each_box(pieces[0], pieces[1], [&](const Box& box) {
    for_each_corner(box, [&](double x, double y, double) { set.add(function.at(format, x, y)); });
    if (function.add_others) function.add_others(format, box, operation, set);
  });
  const double nominal = function.at(format, nominals[0], nominals[1]);
  const FloatRules& rules = evaluation.rules;
  const bool is_unbounded = rules.unsafe && !function.is_elementary &&
                            (!rules.relaxed_bounds || format.scalar != Scalar::f32);
  if (!function.gives_int) {
    if (!is_unbounded) return operation.result(format, nominal, set);
    if (set.has_numbers())
      set = within_tolerance(format, set.low, set.high,
                             plausible_tolerance(function.operation, format, {}));
    return operation.estimated(format, nominal, set, Cause::math_option);
  }
  const Lane result =
      operation.integer_result(Scalar::i32, static_cast<Wide>(nominal),
                               {static_cast<Wide>(set.low), static_cast<Wide>(set.high)});
  if (!is_unbounded) return result;
  return with_estimate(Scalar::i32,
                       operation.provenance().unspecified(result.bits, Cause::math_option), result);
}

}  // namespace cldelta::reference::values
