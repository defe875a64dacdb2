#include "reference/machine/fork_choices.h"

#include "reference/limits.h"

namespace cldelta::reference {

bool ForkChoices::decide(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  if (is_any_truth(here.lane(in.a))) return true;
  const Lane value = order_.resolve(here.lane(in.a), in.type);
  Evaluation evaluation{.node = here.site.node->id};
  const Lane truth = compare(lang::BinaryOp::not_equal, in.type, value, exact_lane(0), evaluation);
  if (truth.is_certain()) return truth.bits != 0;
  return fork(here, {.type = in.type,
                     .value = value,
                     .is_branch = true,
                     .outcomes = {truth.bits, truth.bits ^ 1}}) != 0;
}

void ForkChoices::settle(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  constexpr std::size_t worth_a_fork = 3;
  const Lane value = here.lane(in.out);
  if (value.cause == Cause::atomic_order || value.cause == Cause::fault) return;
  if (auto values = possible_values(in.type, value, worth_a_fork))
    here.lane(in.out) =
        exact_lane(fork(here, {.type = in.type, .value = value, .outcomes = *values}));
}

std::uint64_t ForkChoices::pin(const ExecutionPoint& here, Register from, lang::Scalar type) {
  if (here.lane(from).is_certain()) return here.lane(from).bits;
  const Lane value = order_.resolve(here.lane(from), type);
  const auto values = possible_values(type, value, max_fork_values);
  return fork(here, {.type = type, .value = value, .outcomes = values.value_or(Bits{})});
}

std::uint64_t ForkChoices::fork(const ExecutionPoint& here, Fork fork) {
  if (fork.outcomes.size() == 1) return fork.outcomes.front();
  const std::uint64_t nominal = fork.outcomes.empty() ? fork.value.bits : fork.outcomes.front();
  if (fork.value.cause == Cause::fault) {
    reporter_.note_harm(fork.value.origin);
    return nominal;
  }
  if (here.site.retry == Retry::all ||
      (here.site.retry == Retry::order && fork.value.cause == Cause::atomic_order))
    return nominal;
  if (here.site.retry == Retry::order) {
    reporter_.doubt(
        here,
        "a value that a device may compute in many ways decides whether an atomic update is made");
    return nominal;
  }
  if (fork.value.cause == Cause::atomic_order) {
    reporter_.doubt(here, "the order of atomic operations decides a branch or an address");
    return nominal;
  }
  if (fork.value.certainty == Certainty::unspecified && fork.value.cause != Cause::accuracy) {
    reporter_.doubt(here, "a branch or an address depends on an unspecified value");
    return nominal;
  }
  if (fork.outcomes.empty()) {
    reporter_.doubt(
        here, "an address or a switch depends on a value that a device may compute in many ways");
    return nominal;
  }
  if (route_) {
    if (route_->position == route_->choices.size())
      route_->choices.emplace_back(0, fork.outcomes.size());
    return fork.outcomes[route_->choices[route_->position++].first];
  }
  ++run_.forks;
  fork.node = here.site.node->id;
  fork.work_item = here.item.global_id;
  const std::uint32_t number = unit_ == Unit::work_item ? here.item.number
                               : unit_ == Unit::group   ? here.item.group->number
                                                        : 0;
  forks_.try_emplace(number, std::move(fork));
  return nominal;
}

}  // namespace cldelta::reference
