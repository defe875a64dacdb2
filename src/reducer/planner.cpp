#include "reducer/planner.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cldelta::reducer {
namespace {

/// The chance that the failure survives a loss that it did not survive before: small, but growing
/// as the rest of the case melts away.
double second_chance(std::uint64_t tokens_then, std::uint64_t tokens_now) {
  const double left = static_cast<double>(tokens_now) / static_cast<double>(tokens_then);
  return 0.06 + 0.4 * std::max(0.0, 1 - left);
}

/// A move that made a candidate invalid waits until the case has shrunk to this share.
constexpr double deferral_share = 0.8;
constexpr double deferral_discount = 0.05;
/// Later candidates of a round keep clear of one that is at least this likely to be taken.
constexpr double likely_enough = 0.1;

bool claims_any(const Option& option, const std::unordered_set<Label>& labels) {
  return !labels.empty() && std::any_of(option.claims.begin(), option.claims.end(),
                                        [&](Label label) { return labels.contains(label); });
}

}  // namespace

Planner::Planner(Agenda& agenda, std::uint64_t tokens)
    : beliefs_(agenda.beliefs),
      first_(agenda.options.data()),
      tokens_(tokens),
      cost_of_success_(agenda.cost_of_success) {
  agenda.beliefs.update();
  std::vector<std::vector<std::uint32_t>> suspected_in(beliefs_.atom_limit());
  for (std::uint32_t at = 0; at < beliefs_.suspects().size(); ++at)
    for (const Atom atom : beliefs_.suspects()[at].atoms) suspected_in[atom].push_back(at);

  const Sketch blank = blank_sketch();
  std::vector<std::size_t> shared = blank.covered;
  for (Option& option : agenda.options) {
    Outlook& outlook = outlooks_.emplace_back(Outlook{&option, 0, 0, {}, option.is_solitary});
    if (option.is_settled) continue;
    double hazard = 0;
    for (const Atom atom : option.atoms) {
      hazard += beliefs_.hazard(atom);
      for (const std::uint32_t suspects : suspected_in[atom])
        if (shared[suspects]++ == 0) outlook.overlaps.push_back({suspects, 0});
    }
    for (Overlap& overlap : outlook.overlaps)
      overlap.atoms = std::exchange(shared[overlap.suspects], 0);
    // Company strikes see to it that a move is tried by itself in the end, whatever the beliefs.
    hazard += 0.7 * option.record->strikes + 0.002 * (std::exp2(option.company_strikes) - 1);
    outlook.survival = std::exp(-std::min(hazard, 50.0));
    outlook.chance = outlook.survival * doubt_with(blank, outlook);
    if (option.record->refused_at &&
        static_cast<double>(tokens) >
            deferral_share * static_cast<double>(option.record->refused_at))
      defer(option);
  }
}

Planner::Sketch Planner::blank_sketch() const {
  return {.covered = std::vector<std::size_t>(beliefs_.suspects().size())};
}

double Planner::doubt_with(const Sketch& sketch, const Outlook& outlook) const {
  double doubt = sketch.doubt;
  for (const Overlap& overlap : outlook.overlaps) {
    const Beliefs::Suspects& suspects = beliefs_.suspects()[overlap.suspects];
    if (sketch.covered[overlap.suspects] + overlap.atoms >= suspects.atoms.size())
      doubt = std::min(doubt, second_chance(suspects.tokens, tokens_));
  }
  return doubt;
}

void Planner::add(Sketch& sketch, const Outlook& outlook) const {
  const double doubt = doubt_with(sketch, outlook);
  sketch.plan.options.push_back(outlook.option);
  sketch.plan.gain += outlook.option->gain;
  sketch.plan.chance *= outlook.survival * doubt / sketch.doubt;
  sketch.doubt = doubt;
  sketch.claimed.insert(outlook.option->claims.begin(), outlook.option->claims.end());
  for (const Overlap& overlap : outlook.overlaps) sketch.covered[overlap.suspects] += overlap.atoms;
}

bool Planner::is_free(const Outlook& outlook) const {
  return !outlook.option->is_settled && !taken_.contains(outlook.option) &&
         !claims_any(*outlook.option, reserved_);
}

bool Planner::is_rider(const Outlook& outlook) {
  return outlook.option->record->is_proven && !outlook.is_solitary;
}

/// The expected gain for each build's worth of time.
double Planner::merit(double gain, double chance) const {
  return gain * chance / (1 + cost_of_success_ * chance);
}

/// Takes the first option, and then each that raises the merit.
Planner::Sketch Planner::gather(const std::vector<std::size_t>& order) const {
  Sketch sketch = blank_sketch();
  const Plan& plan = sketch.plan;
  for (const std::size_t at : order) {
    const Outlook& outlook = outlooks_[at];
    if (!plan.options.empty()) {
      const double chance = plan.chance * outlook.survival * doubt_with(sketch, outlook);
      if (outlook.is_solitary ||
          merit(plan.gain + outlook.option->gain, chance) <= merit(plan.gain, plan.chance) ||
          claims_any(*outlook.option, sketch.claimed))
        continue;
    }
    add(sketch, outlook);
    // A long shot would only waste the moves that went with it.
    if (outlook.is_solitary) sketch.doubt = 0;
    if (sketch.doubt < 1) break;
  }
  return sketch;
}

void Planner::add_riders(Sketch& sketch) const {
  for (const Outlook& outlook : outlooks_)
    if (is_rider(outlook) && !outlook.option->is_settled && !taken_.contains(outlook.option) &&
        !claims_any(*outlook.option, sketch.claimed))
      add(sketch, outlook);
}

Plan Planner::next() const {
  std::vector<std::size_t> order;
  std::vector<double> promise(outlooks_.size());
  std::vector<double> yield(outlooks_.size());
  for (std::size_t at = 0; at < outlooks_.size(); ++at) {
    const Outlook& outlook = outlooks_[at];
    if (!is_free(outlook) || is_rider(outlook)) continue;
    order.push_back(at);
    promise[at] = merit(outlook.option->gain, outlook.chance);
    // Rounded, so that among moves that are about as safe the large ones come first.
    yield[at] = std::round(std::log2(outlook.option->gain / (1e-9 - std::log(outlook.chance))));
  }
  const auto gather_by = [&](const std::vector<double>& rank) {
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return rank[a] > rank[b]; });
    return gather(order);
  };
  Sketch best = gather_by(promise);
  if (Sketch safe = gather_by(yield);
      merit(safe.plan.gain, safe.plan.chance) > merit(best.plan.gain, best.plan.chance))
    best = std::move(safe);

  if (best.doubt == 1 && best.plan.chance >= likely_enough) {
    add_riders(best);
    return best.plan;
  }
  Sketch riders = blank_sketch();
  add_riders(riders);
  return riders.plan.options.empty() ? best.plan : riders.plan;
}

Plan Planner::plan_of(const std::vector<Option*>& options) const {
  Sketch sketch = blank_sketch();
  for (const Option* option : options)
    add(sketch, outlooks_[static_cast<std::size_t>(option - first_)]);
  return sketch.plan;
}

void Planner::reserve(const Plan& plan) {
  for (const Option* option : plan.options) {
    if (option->record->is_proven && !plan.options.front()->record->is_proven) continue;
    taken_.insert(option);
    if (plan.chance >= likely_enough)
      reserved_.insert(option->claims.begin(), option->claims.end());
  }
}

void Planner::defer(Option& option) {
  Outlook& outlook = outlooks_[static_cast<std::size_t>(&option - first_)];
  outlook.is_solitary = true;
  outlook.survival *= deferral_discount;
  outlook.chance *= deferral_discount;
}

}  // namespace cldelta::reducer
