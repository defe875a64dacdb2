#include "reference/outputs.h"

#include <cmath>

namespace cldelta::reference {

Lane lane_at(const Contents& contents, lang::Slot slot) {
  const Lane lane = contents.load(slot.offset, slot.scalar);
  if (lane.certainty != Certainty::uninitialized && lane.certainty != Certainty::pointer)
    return lane;
  return unspecified_lane(lane.bits, Cause::padding, lang::NodeId::none);
}

Lane Outputs::nominal(const Cell& cell) const {
  return lane_at(buffers[cell.argument]->contents, slot(cell));
}

Lane Outputs::widened(lang::Scalar type, const Lane& lane) const {
  if (lane.certainty == Certainty::ticket) return counters[lane.low].range(type, lane);
  const bool flushes = type == lang::Scalar::f32 ? rules.flush_float
                                                 : type == lang::Scalar::f64 && rules.flush_double;
  if (!flushes || !lane.is_certain()) return lane;
  // The conformance tests let even a plain copy flush.
  const double value = cases::float_value(type, lane.bits);
  const int category = type == lang::Scalar::f32 ? std::fpclassify(static_cast<float>(value))
                                                 : std::fpclassify(value);
  if (category != FP_SUBNORMAL) return lane;
  const std::uint64_t negative_zero = cases::float_bits(type, -0.0);
  return {.bits = lane.bits,
          .certainty = Certainty::float_range,
          .cause = Cause::denormal,
          .low = value < 0 ? lane.bits : negative_zero,
          .high = value < 0 ? 0 : lane.bits};
}

}  // namespace cldelta::reference
