#include "reference/checks/sequencing.h"

#include <fmt/core.h>

namespace cldelta::reference {

void note_operand_access(const MemoryAccess& access) {
  const Site& site = access.here.site;
  WorkItem& item = access.here.item;
  if (site.initializes) return;
  const Span span = access.span();
  item.order.touch({.object = access.pointer.object,
                    .life = access.object.life,
                    .begin = span.offset,
                    .end = span.offset + span.size,
                    .call_depth = static_cast<std::uint16_t>(item.calls.size() +
                                                             site.node->is<lang::BuiltinCall>()),
                    .sequence_depth = site.sequence_depth,
                    .lane_mask = site.lane_mask,
                    .writes = modifies(access.kind),
                    .is_shared = access.object.can_race});
}

void check_operand_order(Reporter& reporter, const ExecutionPoint& here, const Memory& memory) {
  const auto conflict = here.item.order.end_operands(
      here.instruction.extra, here.instruction.detail, here.item.calls.size());
  if (!conflict) return;
  if (!conflict->object) {
    reporter.doubt(
        here, "shared memory may be accessed before or after a barrier in the same expression");
    return;
  }
  const Object& object = memory[*conflict->object];
  if (conflict->is_undefined)
    reporter.fault(here, FaultKind::unsequenced,
                   fmt::format("modifies {} and uses it again with no sequence point between",
                               describe_object(object)),
                   &object);
  else if (conflict->is_of_other_lanes)
    reporter.doubt(here, fmt::format("lanes of {} are written and used in no fixed order, and "
                                     "compilers store a lane by rewriting its whole vector",
                                     describe_object(object)));
  else
    reporter.doubt(
        here, fmt::format("the operands may be evaluated in any order, and a call among them makes "
                          "that matter for {}",
                          describe_object(object)));
}

}  // namespace cldelta::reference
