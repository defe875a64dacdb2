#include "reference/code/functions.h"

#include <fmt/core.h>

#include "reference/code/analysis.h"
#include "reference/limits.h"
#include "reference/refusal.h"

namespace cldelta::reference {

Functions::Functions(const lang::Program& program, Emitter& emitter)
    : emitter_(emitter), pausing_functions_(pausing_functions(program)) {}

const Callee& Functions::callee(const lang::Node& function) {
  const auto [found, is_new] = callees_.try_emplace(function.id);
  Callee& callee = found->second;
  if (!is_new) return callee;
  if (!body_of(function).is<lang::Block>())
    refuse(function, fmt::format("{}(), which is declared and not defined", name_of(function)));
  if (reached_.size() == max_functions)
    throw Refusal{Status::limit, fmt::format("the kernel reaches more than the reference's limit "
                                             "of {} functions",
                                             max_functions)};
  callee.entry = emitter_.new_label();
  for (const lang::NodePtr& parameter : parameters_of(function))
    callee.parameters.push_back(
        run_of(emitter_.fixed(parameter->type.lanes), parameter->type.lanes));
  if (!function.type.is_void())
    callee.result = run_of(emitter_.fixed(function.type.lanes), function.type.lanes);
  reached_.push_back(&function);
  return callee;
}

bool Functions::pauses(const lang::Node& node) const {
  const auto* call = node.get_if<lang::Call>();
  return call ? pausing_functions_.contains(call->function) : is_collective(node);
}

}  // namespace cldelta::reference
