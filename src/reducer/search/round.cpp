#include "reducer/search/round.h"

#include <algorithm>
#include <span>

#include "reducer/editing/crop.h"

namespace cldelta::reducer {
namespace {

/// Neither depends on the number of jobs, or the result would.
constexpr std::size_t narrowest_round = 2;
constexpr std::size_t widest_round = 16;
/// Each candidate of a round holds its data several times over.
constexpr std::uint64_t most_bytes_in_a_round = 16 << 20;
/// A candidate that promises less than this share of the round's first waits for its outcome.
constexpr double least_relative_promise = 0.1;
/// How many parses one candidate is worth.
constexpr unsigned most_checks = 24;

/// Finds, by halves, as many of a plan's moves as make a valid candidate together.
class ValidSubset {
 public:
  ValidSubset(CandidateMaker& maker, Planner& planner) : maker_(maker), planner_(planner) {}

  void take(std::span<Proposal* const> proposals) {
    if (checks_ >= most_checks && candidate) return;
    ++checks_;
    std::vector<const Move*> moves;
    for (const Proposal* proposal : kept) moves.push_back(proposal->move.get());
    for (const Proposal* proposal : proposals) moves.push_back(proposal->move.get());
    if (std::optional<Candidate> admitted =
            maker_.make(moves, proposals.front()->removes_dead_code)) {
      candidate = std::move(admitted);
      kept.insert(kept.end(), proposals.begin(), proposals.end());
    } else if (proposals.size() == 1) {
      refuse(*proposals.front());
    } else {
      take(proposals.first(proposals.size() / 2));
      take(proposals.subspan(proposals.size() / 2));
    }
  }

  std::vector<Proposal*> kept;
  std::optional<Candidate> candidate;
  bool has_refused = false;

 private:
  void refuse(Proposal& proposal) {
    has_refused = true;
    proposal.is_settled = kept.empty();
    proposal.history->refused_at = maker_.subject().tokens.size();
    planner_.defer(proposal);
  }

  CandidateMaker& maker_;
  Planner& planner_;
  unsigned checks_ = 0;
};

}  // namespace

std::vector<Trial> plan_round(Agenda& agenda, CandidateMaker& maker,
                              const std::unordered_set<std::uint64_t>& uninteresting,
                              double least_promise,
                              const std::function<void(std::string_view)>& on_work,
                              Statistics& statistics) {
  const std::uint64_t tokens = maker.subject().tokens.size();
  std::vector<Trial> round;
  std::optional<Planner> planner(std::in_place, agenda, tokens);
  // A second success in one round is a build wasted.
  const double wanted = agenda.cost_of_success > 0 ? 0.5 : 1;
  double expected = 0;
  const std::size_t widest = std::clamp<std::uint64_t>(
      most_bytes_in_a_round / (bytes_of_data(maker.subject().test) + 1), 1, widest_round);
  while (round.size() < widest && (round.size() < narrowest_round || expected < wanted)) {
    const Plan plan = planner->next();
    if (plan.proposals.empty()) break;
    if (plan.promise() <
        (round.empty() ? least_promise : least_relative_promise * round.front().plan.promise()))
      break;
    on_work(plan.proposals.front()->pass->name);
    ValidSubset subset(maker, *planner);
    subset.take(plan.proposals);
    if (!subset.candidate) continue;
    Plan valid = planner->plan_of(subset.kept);
    if (subset.has_refused && valid.gain < plan.gain / 2) continue;

    const std::uint64_t digest = subset.candidate->digest;
    if (uninteresting.contains(digest)) {
      ++statistics.cached;
      note_lost(agenda, valid, tokens);
      planner.emplace(agenda, tokens);
      for (const Trial& trial : round) planner->reserve(trial.plan);
      continue;
    }
    planner->reserve(valid);
    if (std::any_of(round.begin(), round.end(),
                    [&](const Trial& trial) { return trial.candidate.digest == digest; }))
      continue;
    expected += valid.chance;
    round.push_back({std::move(valid), std::move(*subset.candidate)});
  }
  return round;
}

void note_lost(Agenda& agenda, const Plan& plan, std::uint64_t tokens) {
  std::vector<Atom> lost;
  for (Proposal* proposal : plan.proposals) {
    lost.insert(lost.end(), proposal->atoms.begin(), proposal->atoms.end());
    if (++proposal->losses_with_others > 1) proposal->history->is_proven = false;
  }
  agenda.beliefs.note_lost(std::move(lost), tokens);
  if (plan.proposals.size() > 1) return;
  plan.proposals.front()->is_settled = true;
  ++plan.proposals.front()->history->losses_alone;
}

}  // namespace cldelta::reducer
