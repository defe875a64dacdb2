#include "reducer/round.h"

#include <algorithm>
#include <span>

namespace cldelta::reducer {
namespace {

/// Neither depends on the number of jobs, or the result would.
constexpr std::size_t narrowest_round = 2;
constexpr std::size_t widest_round = 16;
/// A candidate that promises less than this share of the round's first waits for its outcome.
constexpr double least_relative_promise = 0.1;
/// How many parses one candidate is worth.
constexpr unsigned most_checks = 24;

/// Finds, by halves, as many of a plan's moves as make a valid candidate together.
class Salvage {
 public:
  Salvage(Gate& gate, Planner& planner) : gate_(gate), planner_(planner) {}

  void take(std::span<Option* const> options) {
    if (checks_ >= most_checks && candidate) return;
    ++checks_;
    std::vector<const Move*> moves;
    for (const Option* option : kept) moves.push_back(option->move.get());
    for (const Option* option : options) moves.push_back(option->move.get());
    if (std::optional<Candidate> admitted = gate_.admit(moves, options.front()->sweeps)) {
      candidate = std::move(admitted);
      kept.insert(kept.end(), options.begin(), options.end());
    } else if (options.size() == 1) {
      refuse(*options.front());
    } else {
      take(options.first(options.size() / 2));
      take(options.subspan(options.size() / 2));
    }
  }

  std::vector<Option*> kept;
  std::optional<Candidate> candidate;
  bool has_refused = false;

 private:
  void refuse(Option& option) {
    has_refused = true;
    option.is_settled = kept.empty();
    option.record->refused_at = gate_.subject().tokens.size();
    planner_.defer(option);
  }

  Gate& gate_;
  Planner& planner_;
  unsigned checks_ = 0;
};

}  // namespace

std::vector<Trial> plan_round(Agenda& agenda, Gate& gate,
                              const std::unordered_set<std::uint64_t>& passed, double least_promise,
                              const std::function<void(std::string_view)>& on_work,
                              Statistics& statistics) {
  const std::uint64_t tokens = gate.subject().tokens.size();
  std::vector<Trial> round;
  std::optional<Planner> planner(std::in_place, agenda, tokens);
  // A second success in one round is a build wasted.
  const double wanted = agenda.cost_of_success > 0 ? 0.5 : 1;
  double expected = 0;
  while (round.size() < widest_round && (round.size() < narrowest_round || expected < wanted)) {
    const Plan plan = planner->next();
    if (plan.options.empty()) break;
    if (plan.promise() <
        (round.empty() ? least_promise : least_relative_promise * round.front().plan.promise()))
      break;
    on_work(plan.options.front()->pass->name);
    Salvage salvage(gate, *planner);
    salvage.take(plan.options);
    if (!salvage.candidate) continue;
    Plan salvaged = planner->plan_of(salvage.kept);
    if (salvage.has_refused && salvaged.gain < plan.gain / 2) continue;

    const std::uint64_t digest = salvage.candidate->digest;
    if (passed.contains(digest)) {
      ++statistics.cached;
      note_pass(agenda, salvaged, tokens);
      planner.emplace(agenda, tokens);
      for (const Trial& trial : round) planner->reserve(trial.plan);
      continue;
    }
    planner->reserve(salvaged);
    if (std::any_of(round.begin(), round.end(),
                    [&](const Trial& trial) { return trial.candidate.digest == digest; }))
      continue;
    expected += salvaged.chance;
    round.push_back({std::move(salvaged), std::move(*salvage.candidate)});
  }
  return round;
}

void note_pass(Agenda& agenda, const Plan& plan, std::uint64_t tokens) {
  std::vector<Atom> lost;
  for (Option* option : plan.options) {
    lost.insert(lost.end(), option->atoms.begin(), option->atoms.end());
    if (++option->company_strikes > 1) option->record->is_proven = false;
  }
  agenda.beliefs.note_pass(std::move(lost), tokens);
  if (plan.options.size() > 1) return;
  plan.options.front()->is_settled = true;
  ++plan.options.front()->record->strikes;
}

}  // namespace cldelta::reducer
