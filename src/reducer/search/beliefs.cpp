#include "reducer/search/beliefs.h"

#include <algorithm>
#include <cmath>

#include "reducer/search/model.h"

namespace cldelta::reducer {

void Beliefs::note_lost(std::vector<Atom> lost, std::uint64_t tokens) {
  std::sort(lost.begin(), lost.end());
  lost.erase(std::unique(lost.begin(), lost.end()), lost.end());
  std::erase_if(lost_sets_, [&](const LostSet& known) { return known.atoms == lost; });
  lost_sets_.push_back({std::move(lost), tokens});
}

void Beliefs::note_kept(std::span<const Atom> lost) {
  for (const Atom atom : lost) cleared_[atom] = true;
  std::erase_if(lost_sets_, [&](const LostSet& known) {
    return std::all_of(known.atoms.begin(), known.atoms.end(),
                       [&](Atom atom) { return cleared_[atom]; });
  });
}

void Beliefs::calibrate(double chance, bool survived) {
  if (chance <= model::least_chance_to_learn_from || chance >= 1) return;
  // One step up the slope of the outcome's log-likelihood.
  const double slope = std::log(chance) * (survived ? 1 : -chance / (1 - chance));
  caution_ = std::clamp(caution_ * std::exp(model::learning_rate * slope), model::least_caution,
                        model::most_caution);
}

void Beliefs::set_atoms(std::vector<Prior> priors) {
  priors_ = std::move(priors);
  std::size_t count = risks_.size();
  for (const Prior& prior : priors_) count = std::max<std::size_t>(count, prior.atom + 1);
  risks_.assign(count, 0);
  cleared_.resize(count);
  for (const Prior& prior : priors_) risks_[prior.atom] = prior.risk;
  for (LostSet& known : lost_sets_)
    std::erase_if(known.atoms, [&](Atom atom) { return risks_[atom] == 0; });
  std::erase_if(lost_sets_, [](const LostSet& known) { return known.atoms.empty(); });
}

void Beliefs::update() {
  for (const Prior& prior : priors_)
    risks_[prior.atom] =
        prior.risk * caution_ * (cleared_[prior.atom] ? model::suspicion_left_when_cleared : 1);
  // Small sets first: one that holds a likely culprit then tells little about its other atoms.
  std::stable_sort(lost_sets_.begin(), lost_sets_.end(), [](const LostSet& a, const LostSet& b) {
    return a.atoms.size() < b.atoms.size();
  });
  for (const LostSet& known : lost_sets_) {
    double total = 0;
    for (const Atom atom : known.atoms) total += risks_[atom];
    const double expected = -std::expm1(-total);
    for (const Atom atom : known.atoms) {
      const double suspicion = -std::expm1(-risks_[atom]) / expected;
      risks_[atom] = -std::log1p(-std::min(suspicion, model::highest_suspicion));
    }
  }
}

}  // namespace cldelta::reducer
