#include "reference/machine/tracer.h"

#include "reference/allowed.h"

namespace cldelta::reference {

void Tracer::observe(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  const auto& only = job_.settings.traced_work_item;
  if (is_replay_ || (only && *only != here.item.global_id)) return;
  Observation& seen = observations_[in.extra];
  seen.count += in.detail == 0;
  const std::uint32_t lanes = here.site.extent;
  if (lanes == 0) return;
  const Lane& value = here.lane(in.a);
  if (seen.first.empty()) {
    seen.first.resize(lanes);
    seen.last.resize(lanes);
    seen.lowest = seen.highest = value.bits;
  }
  if (seen.count == 1) seen.first[in.detail] = value.bits;
  seen.last[in.detail] = value.bits;
  seen.varied |= seen.first[in.detail] != value.bits;
  seen.uncertain |= !value.is_certain();
  const std::uint64_t key = order_key(in.type, value.bits);
  if (key < order_key(in.type, seen.lowest)) seen.lowest = value.bits;
  if (key > order_key(in.type, seen.highest)) seen.highest = value.bits;
}

Trace Tracer::take() {
  Trace trace;
  for (std::size_t slot = 0; slot < observations_.size(); ++slot) {
    Observation& seen = observations_[slot];
    if (seen.count == 0) continue;
    // Only a switch's body is observed in several places, and it has no values.
    const auto [kept, is_new] =
        trace.observations.try_emplace(job_.code.observed[slot]->id, std::move(seen));
    if (!is_new) kept->second.count += observations_[slot].count;
  }
  return trace;
}

}  // namespace cldelta::reference
