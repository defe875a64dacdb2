#pragma once

#include <map>
#include <string>
#include <vector>

#include "generator/features.h"
#include "history/campaign.h"

namespace cldelta::campaign {

/// The share of a shard's tests that would have all of the features, were they independent.
double share_with(const generator::Features& features, const history::Shard& shard);

/// What the reduced findings of a running campaign consist of, to guess without a device which
/// failures are new.
class KnownFeatures {
 public:
  explicit KnownFeatures(const history::Campaign& campaign);

  /// 1 if the kernel has the core of no finding on that kind of driver. Else the chance that any
  /// kernel has the rarest core that this one has: near 0, its failure is hardly a coincidence.
  double novelty(const std::string& family, const generator::Features& features) const;
  /// The cores that the kernel has.
  std::vector<generator::Features> held_by(const std::string& family,
                                           const generator::Features& features) const;

 private:
  /// By component: each core, with the share of tests that have it.
  std::multimap<std::string, std::pair<generator::Features, double>> cores_;
};

}  // namespace cldelta::campaign
