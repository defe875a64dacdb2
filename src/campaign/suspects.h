#pragma once

#include <list>
#include <set>

#include "campaign/investigation.h"

namespace cldelta::campaign {

/// The failures that were seen once: holds them, and confirms those that the plan asks for. The
/// number that wait is bounded for each kind.
class Suspects {
 public:
  explicit Suspects(Investigation& investigation) : investigation_(investigation) {}

  /// A GPU's hang is left out: see hangs.h.
  void add(Suspect suspect);
  /// Counts those that a finding now stands for, and returns the others, for the plan.
  std::vector<Situation::Suspect> review();
  /// Starts a job for one of those that the last review returned.
  void start(const Confirm& order);
  std::size_t size() const { return suspects_.size(); }
  /// Counts those that still wait as unexamined.
  void abandon();

 private:
  bool count_if_obvious(const Suspect& suspect);
  void count_known(const std::string& id, const device::Device& device, const Origin& origin);
  double novelty_of(const Suspect& suspect) const;
  void end_triage(const device::Device& device, Triaged triaged, double seconds);

  Investigation& investigation_;
  std::list<Suspect> suspects_;
  std::multiset<FailureKind> confirming_;
  std::uint64_t reviewed_revision_ = 0;  ///< Of the ledger.
};

}  // namespace cldelta::campaign
