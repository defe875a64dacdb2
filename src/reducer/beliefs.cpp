#include "reducer/beliefs.h"

#include <algorithm>
#include <cmath>

namespace cldelta::reducer {
namespace {

/// No single observation is certain: a failure that needs a node in one place may not after a
/// change elsewhere.
constexpr double highest_suspicion = 0.9;
constexpr double learning_rate = 0.25;
constexpr double suspicion_left_when_cleared = 0.01;

}  // namespace

void Beliefs::note_pass(std::vector<Atom> lost, std::uint64_t tokens) {
  std::sort(lost.begin(), lost.end());
  lost.erase(std::unique(lost.begin(), lost.end()), lost.end());
  std::erase_if(suspects_, [&](const Suspects& known) { return known.atoms == lost; });
  suspects_.push_back({std::move(lost), tokens});
}

void Beliefs::note_failure(std::span<const Atom> lost) {
  for (const Atom atom : lost) cleared_[atom] = true;
  std::erase_if(suspects_, [&](const Suspects& known) {
    return std::all_of(known.atoms.begin(), known.atoms.end(),
                       [&](Atom atom) { return cleared_[atom]; });
  });
}

void Beliefs::calibrate(double chance, bool survived) {
  if (chance <= 0.02 || chance >= 1) return;
  // One step up the slope of the outcome's log-likelihood.
  const double slope = std::log(chance) * (survived ? 1 : -chance / (1 - chance));
  caution_ = std::clamp(caution_ * std::exp(learning_rate * slope), 0.15, 1.5);
}

void Beliefs::set_atoms(std::vector<Prior> priors) {
  priors_ = std::move(priors);
  std::size_t count = hazards_.size();
  for (const Prior& prior : priors_) count = std::max<std::size_t>(count, prior.atom + 1);
  hazards_.assign(count, 0);
  cleared_.resize(count);
  for (const Prior& prior : priors_) hazards_[prior.atom] = prior.hazard;
  for (Suspects& known : suspects_)
    std::erase_if(known.atoms, [&](Atom atom) { return hazards_[atom] == 0; });
  std::erase_if(suspects_, [](const Suspects& known) { return known.atoms.empty(); });
}

void Beliefs::update() {
  for (const Prior& prior : priors_)
    hazards_[prior.atom] =
        prior.hazard * caution_ * (cleared_[prior.atom] ? suspicion_left_when_cleared : 1);
  // Small sets first: one that holds a likely culprit then tells little about its other atoms.
  std::stable_sort(suspects_.begin(), suspects_.end(), [](const Suspects& a, const Suspects& b) {
    return a.atoms.size() < b.atoms.size();
  });
  for (const Suspects& known : suspects_) {
    double total = 0;
    for (const Atom atom : known.atoms) total += hazards_[atom];
    const double expected = -std::expm1(-total);
    for (const Atom atom : known.atoms) {
      const double suspicion = -std::expm1(-hazards_[atom]) / expected;
      hazards_[atom] = -std::log1p(-std::min(suspicion, highest_suspicion));
    }
  }
}

}  // namespace cldelta::reducer
