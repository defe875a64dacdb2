#include "reference/machine/atomic_order.h"

namespace cldelta::reference {

AtomicEvent AtomicOrder::event_at(const ExecutionPoint& here, const Location& at,
                                  const Lane& old_value) const {
  return {.object = at.index,
          .offset = at.offset,
          .is_global = at.object->space == lang::AddressSpace::global,
          .group = here.item.group->number,
          .phase = races_.phase(at.object->space),
          .work_item = here.item.number,
          .type = here.instruction.type,
          .old_value = old_value,
          .is_result_used = true};
}

OrderEffect AtomicOrder::effect_of(const AtomicEvent& event) {
  if (!known_ || is_replay_) ledger_.note(event);
  return known_ ? known_->effect_on(event) : OrderEffect{};
}

void AtomicOrder::begin_replay() {
  ledger_ = {};
  float_sums_.clear();
  is_replay_ = true;
}

}  // namespace cldelta::reference
