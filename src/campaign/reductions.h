#pragma once

#include <map>
#include <set>

#include "campaign/suspects.h"

namespace cldelta::campaign {

/// Decides which confirmed failure is reduced next and for how long, and enters the result.
class Reductions {
 public:
  /// Other failures that a reduction meets go to `suspects`.
  Reductions(Investigation& investigation, Suspects& suspects)
      : investigation_(investigation), suspects_(suspects) {}

  /// Starts a job, and says whether there was one to start.
  bool start();
  std::size_t underway() const { return investigation_.reducing.size(); }
  std::vector<std::string> describe() const;

 private:
  const device::Device* device_of(const history::Entry& entry);
  double& seconds_reducing(const finding::Finding& finding);
  bool is_long_shot(const history::Entry& entry) const;
  const history::Entry* next_to_reduce();
  double seconds_to_reduce(const history::Entry& entry);
  void end(const std::string& id, const device::Device& device, Reduced reduced,
           bool had_full_time);

  Investigation& investigation_;
  Suspects& suspects_;
  std::set<std::string> put_off_;  ///< Until the next run.
  /// By device, and by whether the failure is a wrong result.
  std::map<std::pair<std::string, bool>, double> seconds_reducing_;
  double seconds_on_long_shots_ = 0;
};

}  // namespace cldelta::campaign
