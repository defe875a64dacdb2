#include "reference/checks/initialization.h"

#include <fmt/core.h>

namespace cldelta::reference {

void report_unwritten_register(Reporter& reporter, const ExecutionPoint& here,
                               const lang::Program& program) {
  const lang::Node& node = *here.site.node;
  const auto name_of_declared = [&](lang::NodeId id) {
    return name_of(lang::NodeIndex(program).at(id));
  };
  if (here.instruction.op == Op::check_returned) {
    if (!reporter.repeats_fault(here, FaultKind::missing_return))
      reporter.fault(here, FaultKind::missing_return,
                     fmt::format("uses the result of {}(), which ended without returning one",
                                 name_of_declared(node.as<lang::Call>().function)),
                     nullptr, Harm::if_used);
  } else if (!reporter.repeats_fault(here, FaultKind::uninitialized)) {
    const lang::Node* use = &node;
    while (!use->is<lang::VariableRef>()) use = &use->child(0);
    reporter.fault(here, FaultKind::uninitialized,
                   fmt::format("reads `{}`, which nothing has written",
                               name_of_declared(use->as<lang::VariableRef>().variable)),
                   nullptr, Harm::if_used);
  }
  here.lane(here.instruction.out) =
      reporter.left_by_fault(here, unspecified_lane(0, Cause::padding, node.id));
}

void report_unwritten_memory(Reporter& reporter, const ExecutionPoint& here, const Object& object,
                             std::uint32_t offset) {
  reporter.fault(here, FaultKind::uninitialized,
                 fmt::format("reads {} of {}, which nothing has written",
                             describe_bytes(offset, byte_size(here.instruction.type)),
                             describe_object(object)),
                 &object, Harm::if_used);
}

}  // namespace cldelta::reference
