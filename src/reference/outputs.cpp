#include "reference/outputs.h"
#include "reference/values/float_operation.h"
#include "reference/values/half_arithmetic.h"

namespace cldelta::reference {

Lane lane_at(const Contents& contents, lang::Slot slot) {
  const Lane lane = contents.load(slot.offset, slot.scalar);
  if (lane.certainty != Certainty::uninitialized && lane.certainty != Certainty::pointer)
    return lane;
  return unspecified_lane(lane.bits, Cause::padding, lang::NodeId::none);
}

std::uint64_t OutputBuffer::cells() const {
  std::uint64_t count = whole_cells();
  for (const lang::Slot& slot : shape.slots) {
    if (slot.offset + byte_size(slot.scalar) > contents.size() % shape.element_size) break;
    ++count;
  }
  return count;
}

Lane Outputs::nominal(const Cell& cell) const {
  return lane_at(buffers[cell.buffer]->contents, slot(cell));
}

Lane Outputs::widened(lang::Scalar type, const Lane& lane) const {
  if (lane.certainty == Certainty::ticket) return counters[lane.low].range(type, lane);
  const Lane stored = flushable(type, values::rounded_by_store(lane), rules, lang::NodeId::none);
  return values::with_either_zero(type, stored, rules, lang::NodeId::none);
}

}  // namespace cldelta::reference
