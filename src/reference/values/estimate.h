#pragma once

#include "reference/values/operations.h"

// Where the specification sets no bound on an error, a result is unspecified, and no device can be
// blamed for it. Its lane may still hold an estimate: the range in which any plausible
// implementation lands. Operations carry estimates along, and only the judge looks at them.
namespace cldelta::reference::values {

inline bool has_estimate(const Lane& lane) {
  return lane.certainty == Certainty::unspecified && lane.is_estimated;
}

/// The lane as it would be if its estimate were a promise.
inline Lane assumed(Lane lane) {
  if (!has_estimate(lane)) return lane;
  lane.certainty = lane.estimates_floats ? Certainty::float_range : Certainty::integer_range;
  lane.is_estimated = false;
  return lane;
}

/// `promised`, with `likely` as its estimate if it promises next to nothing.
Lane with_estimate(lang::Scalar type, const Lane& promised, const Lane& likely);

/// Applies `operation(left, right, evaluation)`, and again to the operands' estimates if they have
/// any. What only the estimates run into is no hazard.
template <class Operation>
Lane carrying_estimates(lang::Scalar result_type, const Lane& left, const Lane& right,
                        Evaluation& evaluation, Operation operation) {
  if (!has_estimate(left) && !has_estimate(right)) return operation(left, right, evaluation);
  Evaluation scratch = evaluation;
  return with_estimate(result_type, operation(left, right, evaluation),
                       operation(assumed(left), assumed(right), scratch));
}

/// Likewise for a builtin. Empty if `function` is.
ValueFunction carrying_estimates(const lang::Signature& signature, ValueFunction function);

}  // namespace cldelta::reference::values
