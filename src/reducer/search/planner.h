#pragma once

#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "reducer/search/agenda.h"

namespace cldelta::reducer {

/// Moves to make together.
struct Plan {
  std::vector<Proposal*> proposals;  ///< The most promising first.
  double gain = 0;
  double chance = 1;  ///< That the failure survives them all.

  double promise() const { return gain * chance; }
};

/// Plans the candidates of one round, each for the greatest expected gain; see model.h.
class Planner {
 public:
  Planner(Agenda& agenda, std::uint64_t tokens);

  /// Is empty when none is left for this round.
  Plan next() const;
  /// Of these proposals together.
  Plan plan_of(const std::vector<Proposal*>& proposals) const;
  /// Notes that a plan is in the round, so that those after it try other things.
  void reserve(const Plan& plan);
  /// Notes that a proposal made a candidate invalid.
  void defer(Proposal& proposal);

 private:
  struct Overlap {
    std::size_t lost;  ///< Its place among the beliefs' lost sets.
    std::size_t atoms;
  };
  struct Estimate {
    Proposal* proposal;
    double survival;  ///< By its atoms and its history alone.
    double chance;    ///< Also by the lost sets that it removes entirely.
    std::vector<Overlap> overlaps;
    bool is_solitary;
  };
  /// A plan in the making.
  struct PartialPlan {
    Plan plan;
    std::vector<std::size_t> covered;  ///< For each lost set, how many atoms the plan removes.
    double retry_chance = 1;           ///< Below 1 once it removes all of a lost set.
    std::unordered_set<Label> claimed;
  };

  PartialPlan empty_plan() const;
  double retry_chance_with(const PartialPlan& partial, const Estimate& estimate) const;
  void add(PartialPlan& partial, const Estimate& estimate) const;
  bool is_free(const Estimate& estimate) const;
  double merit(double gain, double chance) const;
  PartialPlan gather(const std::vector<std::size_t>& order) const;
  void add_proven_moves(PartialPlan& partial) const;
  /// A proven move, which goes along with every candidate until one of them is taken.
  static bool goes_along(const Estimate& estimate);

  const Beliefs& beliefs_;
  const Proposal* first_;
  std::uint64_t tokens_;
  double cost_of_success_;
  std::vector<Estimate> estimates_;  ///< One for each of the agenda's proposals.
  std::unordered_set<const Proposal*> taken_;
  std::unordered_set<Label> reserved_;
};

}  // namespace cldelta::reducer
