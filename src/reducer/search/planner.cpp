#include "reducer/search/planner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "reducer/search/model.h"

namespace cldelta::reducer {
namespace {

/// Later candidates of a round keep clear of one that is at least this likely to be taken.
constexpr double likely_enough = 0.1;

bool claims_any(const Proposal& proposal, const std::unordered_set<Label>& labels) {
  return !labels.empty() && std::any_of(proposal.claims.begin(), proposal.claims.end(),
                                        [&](Label label) { return labels.contains(label); });
}

}  // namespace

Planner::Planner(Agenda& agenda, std::uint64_t tokens)
    : beliefs_(agenda.beliefs),
      first_(agenda.proposals.data()),
      tokens_(tokens),
      cost_of_success_(agenda.cost_of_success) {
  agenda.beliefs.update();
  std::vector<std::vector<std::uint32_t>> lost_in(beliefs_.atom_limit());
  for (std::uint32_t at = 0; at < beliefs_.lost_sets().size(); ++at)
    for (const Atom atom : beliefs_.lost_sets()[at].atoms) lost_in[atom].push_back(at);

  const PartialPlan blank = empty_plan();
  std::vector<std::size_t> shared = blank.covered;
  for (Proposal& proposal : agenda.proposals) {
    Estimate& estimate =
        estimates_.emplace_back(Estimate{&proposal, 0, 0, {}, proposal.is_solitary});
    if (proposal.is_settled) continue;
    double risk = 0;
    for (const Atom atom : proposal.atoms) {
      risk += beliefs_.risk(atom);
      for (const std::uint32_t lost : lost_in[atom])
        if (shared[lost]++ == 0) estimate.overlaps.push_back({lost, 0});
    }
    for (Overlap& overlap : estimate.overlaps)
      overlap.atoms = std::exchange(shared[overlap.lost], 0);
    risk += model::risk_of_history(proposal.history->losses_alone, proposal.losses_with_others);
    estimate.survival = std::exp(-std::min(risk, model::highest_risk));
    estimate.chance = estimate.survival * retry_chance_with(blank, estimate);
    if (proposal.history->refused_at &&
        static_cast<double>(tokens) >
            model::deferral_share * static_cast<double>(proposal.history->refused_at))
      defer(proposal);
  }
}

Planner::PartialPlan Planner::empty_plan() const {
  return {.covered = std::vector<std::size_t>(beliefs_.lost_sets().size())};
}

double Planner::retry_chance_with(const PartialPlan& partial, const Estimate& estimate) const {
  double retry_chance = partial.retry_chance;
  for (const Overlap& overlap : estimate.overlaps) {
    const Beliefs::LostSet& lost = beliefs_.lost_sets()[overlap.lost];
    if (partial.covered[overlap.lost] + overlap.atoms >= lost.atoms.size())
      retry_chance = std::min(retry_chance, model::second_chance(lost.tokens, tokens_));
  }
  return retry_chance;
}

void Planner::add(PartialPlan& partial, const Estimate& estimate) const {
  const double retry_chance = retry_chance_with(partial, estimate);
  partial.plan.proposals.push_back(estimate.proposal);
  partial.plan.gain += estimate.proposal->gain;
  partial.plan.chance *= estimate.survival * retry_chance / partial.retry_chance;
  partial.retry_chance = retry_chance;
  partial.claimed.insert(estimate.proposal->claims.begin(), estimate.proposal->claims.end());
  for (const Overlap& overlap : estimate.overlaps) partial.covered[overlap.lost] += overlap.atoms;
}

bool Planner::is_free(const Estimate& estimate) const {
  return !estimate.proposal->is_settled && !taken_.contains(estimate.proposal) &&
         !claims_any(*estimate.proposal, reserved_);
}

bool Planner::goes_along(const Estimate& estimate) {
  return estimate.proposal->history->is_proven && !estimate.is_solitary;
}

/// The expected gain for each build's worth of time.
double Planner::merit(double gain, double chance) const {
  return gain * chance / (1 + cost_of_success_ * chance);
}

/// Takes the first proposal, and then each that raises the merit.
Planner::PartialPlan Planner::gather(const std::vector<std::size_t>& order) const {
  PartialPlan partial = empty_plan();
  const Plan& plan = partial.plan;
  for (const std::size_t at : order) {
    const Estimate& estimate = estimates_[at];
    if (!plan.proposals.empty()) {
      const double chance = plan.chance * estimate.survival * retry_chance_with(partial, estimate);
      if (estimate.is_solitary ||
          merit(plan.gain + estimate.proposal->gain, chance) <= merit(plan.gain, plan.chance) ||
          claims_any(*estimate.proposal, partial.claimed))
        continue;
    }
    add(partial, estimate);
    // A long shot would only waste the moves that went with it.
    if (estimate.is_solitary) partial.retry_chance = 0;
    if (partial.retry_chance < 1) break;
  }
  return partial;
}

void Planner::add_proven_moves(PartialPlan& partial) const {
  for (const Estimate& estimate : estimates_)
    if (goes_along(estimate) && !estimate.proposal->is_settled &&
        !taken_.contains(estimate.proposal) && !claims_any(*estimate.proposal, partial.claimed))
      add(partial, estimate);
}

Plan Planner::next() const {
  std::vector<std::size_t> order;
  std::vector<double> promise(estimates_.size());
  std::vector<double> yield(estimates_.size());
  for (std::size_t at = 0; at < estimates_.size(); ++at) {
    const Estimate& estimate = estimates_[at];
    if (!is_free(estimate) || goes_along(estimate)) continue;
    order.push_back(at);
    promise[at] = merit(estimate.proposal->gain, estimate.chance);
    // Rounded, so that among moves that are about as safe the large ones come first.
    yield[at] = std::round(std::log2(estimate.proposal->gain / (1e-9 - std::log(estimate.chance))));
  }
  const auto gather_by = [&](const std::vector<double>& rank) {
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return rank[a] > rank[b]; });
    return gather(order);
  };
  PartialPlan best = gather_by(promise);
  if (PartialPlan safe = gather_by(yield);
      merit(safe.plan.gain, safe.plan.chance) > merit(best.plan.gain, best.plan.chance))
    best = std::move(safe);

  if (best.retry_chance == 1 && best.plan.chance >= likely_enough) {
    add_proven_moves(best);
    return best.plan;
  }
  PartialPlan proven = empty_plan();
  add_proven_moves(proven);
  return proven.plan.proposals.empty() ? best.plan : proven.plan;
}

Plan Planner::plan_of(const std::vector<Proposal*>& proposals) const {
  PartialPlan partial = empty_plan();
  for (const Proposal* proposal : proposals)
    add(partial, estimates_[static_cast<std::size_t>(proposal - first_)]);
  return partial.plan;
}

void Planner::reserve(const Plan& plan) {
  for (const Proposal* proposal : plan.proposals) {
    if (proposal->history->is_proven && !plan.proposals.front()->history->is_proven) continue;
    taken_.insert(proposal);
    if (plan.chance >= likely_enough)
      reserved_.insert(proposal->claims.begin(), proposal->claims.end());
  }
}

void Planner::defer(Proposal& proposal) {
  Estimate& estimate = estimates_[static_cast<std::size_t>(&proposal - first_)];
  estimate.is_solitary = true;
  estimate.survival *= model::deferral_discount;
  estimate.chance *= model::deferral_discount;
}

}  // namespace cldelta::reducer
