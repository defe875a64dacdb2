#include "reducer/search/validity.h"

#include <algorithm>

#include "lang/builtins.h"
#include "lang/validate.h"
#include "reducer/editing/syntax.h"

namespace cldelta::reducer {
namespace {

using reference::Doubt;

/// A conversion that C forbids without a cast, and of which Clang only warns.
bool is_dubious_conversion(const Node& node) {
  const auto* cast = node.get_if<lang::Cast>();
  if (!cast || !cast->implicit) return false;
  const Type& from = node.child(0).type;
  const Type& to = node.type;
  if (lang::is_constant(node.child(0)) || (!from.is_pointer() && !to.is_pointer())) return false;
  if (!from.is_pointer() || !to.is_pointer())
    return !to.is_scalar() || to.scalar != lang::Scalar::boolean;
  if ((from.element->is_const && !to.element->is_const) ||
      (from.element->is_volatile && !to.element->is_volatile))
    return true;
  return !from.element->is_void() && !to.element->is_void() &&
         !lang::same_type(*from.element, *to.element);
}

/// `sin(1)` builds only where `float` is the one floating type, and is ambiguous elsewhere.
bool leaves_overload_open(const Node& node) {
  const auto is_integer_for_float = [](const NodePtr& argument) {
    return argument->type.is_floating() && lang::strip_implicit(*argument).type.is_integral();
  };
  return node.is<lang::BuiltinCall>() &&
         std::any_of(node.children.begin(), node.children.end(), is_integer_for_float);
}

bool lacks_return(const Node& node) {
  return node.is<lang::Function>() && !node.type.is_void() &&
         !lang::body_of(node).is<lang::Empty>() &&
         !lang::contains(node, [](const Node& part) { return part.is<lang::Return>(); });
}

/// The specification names the flags of a barrier or a fence, and does not give their values.
bool has_nameless_flags(const Node& node) {
  const auto* call = node.get_if<lang::BuiltinCall>();
  const lang::Builtin* builtin = call ? lang::find_builtin(call->name) : nullptr;
  const auto is_flag = [](const Node& part) {
    return part.is<lang::Literal>() && part.as<lang::Literal>().spelling.starts_with("CLK_");
  };
  return builtin && builtin->family == lang::Family::synchronization &&
         !lang::contains(node, is_flag);
}

std::size_t count_unportable(const lang::Program& program) {
  std::size_t count = lang::validate(program).size();
  lang::walk(program, [&](const Node& node) {
    count += is_dubious_conversion(node) || leaves_overload_open(node) || lacks_return(node) ||
             has_nameless_flags(node);
  });
  return count;
}

bool has_doubt(const reference::Run& run, Doubt::Reach reach) {
  return std::any_of(run.doubts.begin(), run.doubts.end(),
                     [&](const Doubt& doubt) { return doubt.reach == reach; });
}

}  // namespace

ValidityCheck::ValidityCheck(const oracle::Examined& examined)
    : rejection_(examined.test.rejection),
      unportable_(count_unportable(examined.test.program)),
      status_(examined.run.status),
      doubts_values_(has_doubt(examined.run, Doubt::Reach::values)),
      doubts_validity_(has_doubt(examined.run, Doubt::Reach::validity)),
      forks_(examined.run.forks > 0) {
  if (examined.run.fault) fault_ = examined.run.fault->kind;
  for (const reference::Fault& fault : examined.run.overlooked) overlooked_.push_back(fault.kind);
}

bool ValidityCheck::admits_text(const cases::Case& test) const {
  if (!test.rejection) return rejection_ || count_unportable(test.program) <= unportable_;
  return rejection_ && rejection_->crashed_clang == test.rejection->crashed_clang &&
         (rejection_->crashed_clang || rejection_->message == test.rejection->message);
}

bool ValidityCheck::admits_run(const reference::Run& run) const {
  if (run.status != reference::Status::ran && run.status != status_) return false;
  if (run.fault) return run.fault->kind == fault_;
  for (const reference::Fault& fault : run.overlooked)
    if (std::find(overlooked_.begin(), overlooked_.end(), fault.kind) == overlooked_.end())
      return false;
  return (doubts_values_ || !has_doubt(run, Doubt::Reach::values)) &&
         (doubts_validity_ || !has_doubt(run, Doubt::Reach::validity)) && (forks_ || !run.forks);
}

std::uint64_t steps_allowed_after(const reference::Run& run, std::uint64_t step_limit) {
  constexpr std::uint64_t growth = 4;
  constexpr std::uint64_t spare = 200'000;
  if (run.status == reference::Status::unsupported) return step_limit;
  return std::min(step_limit, run.steps * growth + spare);
}

bool writes_a_buffer(const reference::Run& run) {
  return std::any_of(run.usage.begin(), run.usage.end(),
                     [](const reference::Usage& usage) { return usage.written; });
}

}  // namespace cldelta::reducer
