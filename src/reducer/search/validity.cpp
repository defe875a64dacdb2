#include "reducer/search/validity.h"

#include <algorithm>
#include <set>
#include <span>

#include "lang/build_options.h"
#include "lang/builtin_calls.h"
#include "lang/builtins.h"
#include "lang/unmodelled.h"
#include "lang/validate.h"
#include "reducer/editing/memory_orders.h"
#include "reducer/editing/resize.h"
#include "reducer/editing/syntax.h"
#include "reducer/editing/types.h"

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

/// The specification names the flags of a barrier or a fence, memory orders and scopes, and does
/// not give their values.
bool has_nameless_flags(const Node& node) {
  const lang::Builtin* builtin = lang::builtin_of(node);
  if (!builtin) return false;
  std::size_t first = node.children.size();
  if (builtin->family == lang::Family::synchronization) first = 0;
  if (builtin->family == lang::Family::atomic_object && builtin->name != builtin->stem) {
    using enum lang::Operation;
    const lang::Operation is = builtin->operation;
    first = is == atomic_compare_exchange_strong || is == atomic_compare_exchange_weak       ? 3
            : is == atomic_load || is == atomic_flag_clear || is == atomic_flag_test_and_set ? 1
                                                                                             : 2;
  }
  return std::ranges::any_of(std::span(node.children).subspan(first), [](const NodePtr& argument) {
    return !lang::contains(*argument, lang::is_chosen_constant);
  });
}

/// The same holds for a sampler's modes, and it must have one of each kind.
bool has_unsound_sampler(const Node& node) {
  return std::ranges::any_of(node.children, [&](const NodePtr& child) {
    if (!lang::makes_sampler_of_modes(*child) || is_implicit(node)) return false;
    const auto names = [&](std::string_view mode) {
      return lang::contains(*child,
                            [&](const Node& part) { return is_named_constant(part, mode); });
    };
    return !names("CLK_FILTER") || !names("CLK_ADDRESS");
  });
}

/// The extensions that the program uses without their pragmas. Clang lets that through in every
/// version, and OpenCL C before 1.2 does not.
std::size_t count_missing_pragmas(const lang::Program& program) {
  std::set<std::string> needed;
  std::string pragmas;
  lang::walk(program, [&](const Node& node) {
    if (const auto* pragma = node.get_if<lang::Pragma>()) pragmas += pragma->text;
    for (const Type* type = spelled_type(node); type; type = type->element.get())
      if (type->is_floating() && type->scalar == lang::Scalar::f64) needed.insert("cl_khr_fp64");
    if (const lang::Builtin* builtin = lang::builtin_of(node);
        builtin && builtin->is_extension_spelling && builtin->family == lang::Family::atomic) {
      const Type& target = *node.child(0).type.element;
      needed.insert(lang::atomics_extension(builtin->operation, target.scalar,
                                            target.space == lang::AddressSpace::local));
    }
  });
  return std::ranges::count_if(
      needed, [&](const std::string& name) { return pragmas.find(name) == std::string::npos; });
}

/// Before OpenCL C 2.0, all groups have one size.
bool has_forbidden_groups(const cases::Case& test) {
  if (std::ranges::none_of(test.steps, has_uneven_groups)) return false;
  const lang::BuildOptions options = lang::parse_build_options(test.options);
  return options.language_version < 200 || options.uniform_work_group_size;
}

std::size_t count_unportable(const lang::Program& program) {
  std::size_t count = lang::validate(program).size();
  lang::walk(program, [&](const Node& node) {
    count += is_dubious_conversion(node) || leaves_overload_open(node) || lacks_return(node) ||
             has_nameless_flags(node) || has_unsound_sampler(node);
  });
  return count;
}

std::size_t count_doubts(const reference::Run& run, Doubt::Reach reach) {
  return std::ranges::count(run.doubts, reach, &Doubt::reach);
}

}  // namespace

ValidityCheck::ValidityCheck(const oracle::Examined& examined)
    : rejection_(examined.test.rejection),
      unportable_(count_unportable(examined.test.program)),
      missing_pragmas_(count_missing_pragmas(examined.test.program)),
      status_(examined.run.status),
      doubts_values_(count_doubts(examined.run, Doubt::Reach::values) > 0),
      doubts_validity_(count_doubts(examined.run, Doubt::Reach::validity) > 0),
      doubts_of_source_(count_doubts(examined.run, Doubt::Reach::source)),
      forks_(examined.run.forks > 0) {
  if (examined.run.fault) fault_ = examined.run.fault->kind;
  for (const reference::Fault& fault : examined.run.overlooked) overlooked_.push_back(fault.kind);
}

bool ValidityCheck::admits_text(const cases::Case& test) const {
  if (has_forbidden_groups(test)) return false;
  if (!test.rejection)
    return rejection_ || (count_unportable(test.program) <= unportable_ &&
                          count_missing_pragmas(test.program) <= missing_pragmas_);
  return rejection_ && rejection_->crashed_clang == test.rejection->crashed_clang &&
         (rejection_->crashed_clang || rejection_->message == test.rejection->message);
}

bool ValidityCheck::admits_run(const reference::Run& run) const {
  if (run.status != reference::Status::ran && run.status != status_) return false;
  if (run.fault) return run.fault->kind == fault_;
  for (const reference::Fault& fault : run.overlooked)
    if (std::find(overlooked_.begin(), overlooked_.end(), fault.kind) == overlooked_.end())
      return false;
  return (doubts_values_ || count_doubts(run, Doubt::Reach::values) == 0) &&
         (doubts_validity_ || count_doubts(run, Doubt::Reach::validity) == 0) &&
         count_doubts(run, Doubt::Reach::source) <= doubts_of_source_ && (forks_ || !run.forks);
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
