#include "generator/vetting.h"

#include <algorithm>

#include "generator/language_version.h"
#include "lang/layout.h"

namespace cldelta::generator {
namespace {

constexpr std::uint64_t most_added_steps = 6'000'000;
/// Half of what a device must have: drivers take some for themselves.
constexpr std::uint64_t most_local_bytes = 16 << 10;

std::uint64_t local_bytes(const cases::Case& test) {
  const lang::Layout layout(test.program);
  std::uint64_t most = 0;
  for (const cases::Step& step : test.steps) {
    std::uint64_t bytes = 0;
    for (const cases::Argument& argument : step.arguments)
      if (const auto* local = std::get_if<launch::LocalBuffer>(&argument)) bytes += local->size;
    for (const NodePtr& statement :
         lang::body_of(*lang::find_function(test.program, step.kernel)).children)
      if (statement->is<lang::Variable>() && statement->type.space == AddressSpace::local)
        bytes += layout.size_of(statement->type);
    most = std::max(most, bytes);
  }
  return most;
}

}  // namespace

Vetting::Vetting(const Pool& pool, const Seed& seed)
    : settings_{.target = pool.target, .step_limit = 2 * seed.steps + most_added_steps},
      inherited_(seed.overlooked),
      may_fork_(seed.knowledge.forks),
      most_local_bytes_(std::max(most_local_bytes, local_bytes(seed.test))) {
  settings_.explores_forks = may_fork_;
  for (const reference::Fault& fault : inherited_)
    if (fault.is_harmless)
      settings_.allows_harmless = true;
    else
      settings_.overlooked.push_back(fault.kind);
}

Trial Vetting::run(cases::Case test, bool with_trace) const {
  reference::Settings settings = settings_;
  settings.trace = with_trace;
  reference::Run run = reference::run(test, settings);
  if (!test.is_sequence() && !run.chosen_local_size.empty())
    test.launch().local = run.chosen_local_size;
  return {std::move(test), std::move(run)};
}

std::string Vetting::objection(const Trial& trial) const {
  const reference::Run& run = trial.run;
  if (run.fault) return run.fault->message;
  // The user allowed the seed's faults, and none that a mutation brings.
  for (const reference::Fault& fault : run.overlooked)
    if (std::ranges::none_of(inherited_, [&](const reference::Fault& own) {
          return own.kind == fault.kind && own.node == fault.node;
        }))
      return fault.message;
  if (run.status != reference::Status::ran) return "it did not run to its end: " + run.reason;
  if (!run.doubts.empty()) return run.doubts.front().message;
  if (run.forks > 0 && !may_fork_) return "an inexact value decides its path";
  if (std::ranges::none_of(run.usage, &reference::Usage::written) &&
      run.printout.work_items.empty())
    return "it writes nothing";
  const unsigned version = language_version_of(trial.test, settings_.target);
  if (std::string later = later_construct(trial.test.program, version); !later.empty())
    return later;
  if (!missing_pragmas(trial.test.program, version).empty()) return "it lacks a pragma";
  if (local_bytes(trial.test) > most_local_bytes_) return "it needs too much local memory";
  return {};
}

}  // namespace cldelta::generator
