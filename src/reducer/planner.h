#pragma once

#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "reducer/agenda.h"

namespace cldelta::reducer {

/// Moves to make together.
struct Plan {
  std::vector<Option*> options;  ///< The most promising first.
  double gain = 0;
  double chance = 1;  ///< That the failure survives them all.

  double promise() const { return gain * chance; }
};

/// Plans the candidates of one round, each for the greatest expected gain.
class Planner {
 public:
  Planner(Agenda& agenda, std::uint64_t tokens);

  /// Has no option when none is left for this round.
  Plan next() const;
  /// Of these options together.
  Plan plan_of(const std::vector<Option*>& options) const;
  /// Notes that a plan is in the round, so that those after it try other things.
  void reserve(const Plan& plan);
  /// Notes that an option made a candidate invalid.
  void defer(Option& option);

 private:
  struct Overlap {
    std::size_t suspects;  ///< Its place among those of the beliefs.
    std::size_t atoms;
  };
  struct Outlook {
    Option* option;
    double survival;  ///< By its atoms and its record alone.
    double chance;    ///< Also by the suspects that it removes entirely.
    std::vector<Overlap> overlaps;
    bool is_solitary;
  };
  /// A plan in the making.
  struct Sketch {
    Plan plan;
    std::vector<std::size_t> covered;  ///< For each set of suspects, how many the plan removes.
    double doubt = 1;
    std::unordered_set<Label> claimed;
  };

  Sketch blank_sketch() const;
  double doubt_with(const Sketch& sketch, const Outlook& outlook) const;
  void add(Sketch& sketch, const Outlook& outlook) const;
  bool is_free(const Outlook& outlook) const;
  double merit(double gain, double chance) const;
  Sketch gather(const std::vector<std::size_t>& order) const;
  void add_riders(Sketch& sketch) const;
  /// A proven move, which goes along with every candidate until one of them is taken.
  static bool is_rider(const Outlook& outlook);

  const Beliefs& beliefs_;
  const Option* first_;
  std::uint64_t tokens_;
  double cost_of_success_;
  std::vector<Outlook> outlooks_;  ///< One for each of the agenda's options.
  std::unordered_set<const Option*> taken_;
  std::unordered_set<Label> reserved_;
};

}  // namespace cldelta::reducer
