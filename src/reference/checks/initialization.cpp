#include "reference/checks/initialization.h"

#include <fmt/core.h>

namespace cldelta::reference {

void report_unwritten_register(Reporter& reporter, const ExecutionPoint& here,
                               const lang::Program& program) {
  const lang::Node& node = *here.site.node;
  const lang::NodeIndex index(program);
  if (here.instruction.op == Op::check_returned) {
    reporter.fault(here, FaultKind::missing_return,
                   fmt::format("uses the result of {}(), which ended without returning one",
                               name_of(index.at(node.as<lang::Call>().function))));
  } else {
    const lang::Node* use = &node;
    while (!use->is<lang::VariableRef>()) use = &use->child(0);
    reporter.fault(here, FaultKind::uninitialized,
                   fmt::format("reads `{}`, which nothing has written",
                               name_of(index.at(use->as<lang::VariableRef>().variable))));
  }
  here.lane(here.instruction.out) = unspecified_lane(0, Cause::padding, node.id);
}

void report_unwritten_memory(Reporter& reporter, const ExecutionPoint& here, const Object& object,
                             std::uint32_t offset) {
  reporter.fault(here, FaultKind::uninitialized,
                 fmt::format("reads {} of {}, which nothing has written",
                             describe_bytes(offset, byte_size(here.instruction.type)),
                             describe_object(object)),
                 &object);
}

}  // namespace cldelta::reference
