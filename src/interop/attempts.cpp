#include "interop/attempts.h"

#include <algorithm>
#include <array>

namespace cldelta::interop {
namespace {

/// A launch of the user's may be long. One that is guessed should not be.
constexpr std::uint64_t steps_for_given_sizes = 200'000'000;
constexpr std::array<std::uint64_t, most_brevity + 1> steps_by_brevity = {1'500'000, 10'000'000,
                                                                          60'000'000};
/// In steps, or bytes of buffers, which cost about as much.
constexpr std::int64_t work_of_an_attempt = 250'000;
constexpr std::uint64_t most_traced_work_items = 1 << 14;
constexpr std::uint32_t smallest_usual_sub_group = 8;

std::uint64_t times_run(const reference::Run& run, const lang::Node& node) {
  // L-values and some statements have no observation of their own.
  if (const reference::Observation* seen = run.trace.find(node.id)) return seen->count;
  for (const lang::NodePtr& child : node.children)
    if (const std::uint64_t count = times_run(run, *child)) return count;
  return 0;
}

}  // namespace

Attempts::Attempts(const Gaps& gaps, const lang::Target& target)
    : gaps_(gaps),
      target_(target),
      traces_all_(launch::work_items(gaps.sizes.front().global) <= most_traced_work_items) {
  for (const lang::Node* node : gaps.flow.nodes())
    if (node->is<lang::Block>())
      for (const lang::NodePtr& statement : node->children)
        // An initializer in constant memory is never run.
        if (!statement->children.empty() && statement->type.space != lang::AddressSpace::constant)
          statements_.push_back(statement.get());
}

void Attempts::allow(unsigned attempts, std::uint64_t steps_of_one) {
  attempts_left_ = attempts;
  work_left_ = attempts * work_of_an_attempt - static_cast<std::int64_t>(steps_of_one);
}

reference::Run Attempts::run(const cases::Case& test, reference::Settings settings) {
  settings.target = target_;
  settings.step_limit =
      std::min(settings.step_limit,
               gaps_.draft.lacks_global ? steps_by_brevity.back() : steps_for_given_sizes);
  if (!traces_all_) settings.traced_work_item = reference::GlobalId{};
  reference::Run run = reference::run(test, settings);
  work_left_ -= static_cast<std::int64_t>(run.steps);
  for (const cases::NamedBuffer& buffer : test.buffers)
    work_left_ -= std::ssize(buffer.bytes()) / 4;
  return run;
}

Attempt Attempts::attempt_as_is(Guess guess) {
  Attempt attempt{.test = with_guess(gaps_, guess)};
  attempt.guess = std::move(guess);
  reference::Settings settings{.trace = true};
  if (gaps_.draft.lacks_global) settings.step_limit = steps_by_brevity.at(attempt.guess.brevity);
  attempt.run = run(attempt.test, settings);
  for (const lang::Node* statement : statements_)
    if (times_run(attempt.run, *statement) == 0) attempt.unreached.push_back(statement);
  attempt.stores = std::ranges::any_of(attempt.run.usage, &reference::Usage::written) ||
                   !attempt.run.printout.work_items.empty();
  if (const auto& used = attempt.run.sub_groups;
      attempt.is_valid() && used && used->size > smallest_usual_sub_group &&
      launch::work_items(attempt.guess.sizes.local) > smallest_usual_sub_group &&
      !required_sub_group_size(gaps_.flow.kernel()))
    attempt.needs_large_sub_groups =
        run(attempt.test, {.sub_groups = launch::SubGroups{smallest_usual_sub_group}})
            .fault.has_value();
  return attempt;
}

Attempt Attempts::attempt_briefly(Guess guess) {
  Attempt attempt = attempt_as_is(guess);
  while (attempt.run.status == reference::Status::limit && gaps_.draft.lacks_global &&
         guess.brevity < most_brevity) {
    ++guess.brevity;
    guess = with_sizes(guess, attempt.guess.sizes);
    attempt = attempt_as_is(guess);
  }
  return attempt;
}

Attempt Attempts::attempt(Guess guess) {
  attempts_left_ -= std::min(attempts_left_, 1U);
  Attempt kept = attempt_briefly(guess);
  guess = kept.guess;
  while (overruns_guess(kept.run)) {
    const std::uint32_t overrun = kept.run.fault.value().argument.value();
    if (!gaps_.is_memory(overrun) || guess.growth[overrun]++ == most_growth) break;
    Attempt longer = attempt_briefly(guess);
    guess = longer.guess;
    const bool is_still_short =
        overruns_guess(longer.run) && longer.run.fault.value().argument == overrun;
    if (!is_still_short) kept = std::move(longer);
  }
  return kept;
}

bool Attempts::overruns_guess(const reference::Run& run) const {
  return run.fault && run.fault->kind == reference::FaultKind::out_of_bounds &&
         run.fault->argument && gaps_.lacks(*run.fault->argument) &&
         !gaps_.is_value(*run.fault->argument);
}

bool Attempts::reaches(const reference::Fault& fault, const Attempt& other) const {
  const lang::Node* node = gaps_.flow.index().find(fault.node);
  return node && traces_all_ ? times_run(other.run, *node) > 0 : other.stores;
}

bool Attempts::meets_again(const reference::Fault& fault, const Attempt& other) {
  const lang::Node* node = gaps_.flow.index().find(fault.node);
  if (!node || !traces_all_ || fault.kind != reference::FaultKind::data_race)
    return reaches(fault, other);
  const std::uint64_t count = times_run(other.run, *node);
  return count > 1 &&
         count >
             times_run(run(other.test, {.trace = true, .traced_work_item = reference::GlobalId{}}),
                       *node);
}

}  // namespace cldelta::interop
