#include "reference/values/estimate.h"

#include <algorithm>
#include <array>
#include <utility>

#include "reference/values/float_format.h"

namespace cldelta::reference::values {

Lane with_estimate(Scalar type, const Lane& promised, const Lane& likely) {
  const bool is_vague =
      promised.certainty == Certainty::unspecified ||
      (is_float(type) && promised.certainty == Certainty::float_range && promised.may_be_nan);
  Lane lane = assumed(likely);
  if (!is_vague || lane.certainty > Certainty::float_range) return promised;
  if (lane.is_certain()) {
    const bool is_fusible = lane.certainty == Certainty::product && is_float(type);
    const Format& format = format_of(type);
    const auto end = [&](int step) {
      return is_fusible ? encode(format, stepped(format, decode(format, lane.bits), step))
                        : lane.bits;
    };
    if (is_float(type) && is_nan_bits(format, lane.bits)) return promised;
    lane = {.certainty = is_float(type) ? Certainty::float_range : Certainty::integer_range,
            .low = end(-1),
            .high = end(1)};
  }
  lane.is_estimated = true;
  lane.estimates_floats = lane.certainty == Certainty::float_range;
  lane.bits = promised.bits;
  lane.certainty = Certainty::unspecified;
  lane.cause = promised.cause;
  lane.origin = promised.origin;
  return lane;
}

ValueFunction carrying_estimates(const lang::Signature& signature, ValueFunction function) {
  if (!function) return {};
  const lang::Type& last = signature.parameters.back();
  return [function = std::move(function), returned = signature.result.scalar,
          returned_lanes = signature.result.lanes,
          stored = last.is_pointer() ? last.element->scalar : Scalar{}](
             std::span<const Lane> arguments, std::span<Lane> results, Evaluation& evaluation) {
    function(arguments, results, evaluation);
    if (std::none_of(arguments.begin(), arguments.end(), has_estimate)) return;
    thread_local std::array<Lane, 48> operands;  // Three vectors of 16 at most.
    thread_local std::array<Lane, 32> likely;
    std::transform(arguments.begin(), arguments.end(), operands.begin(), assumed);
    Evaluation scratch = evaluation;
    function(std::span(operands).first(arguments.size()), std::span(likely).first(results.size()),
             scratch);
    for (std::size_t i = 0; i < results.size(); ++i)
      results[i] = with_estimate(i < returned_lanes ? returned : stored, results[i], likely[i]);
  };
}

}  // namespace cldelta::reference::values
