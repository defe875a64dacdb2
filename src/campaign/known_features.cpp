#include "campaign/known_features.h"

#include <algorithm>

#include "finding/same_bug.h"
#include "generator/feature_names.h"

namespace cldelta::campaign {

using generator::core_of;

double share_with(const generator::Features& features, const history::Shard& shard) {
  double share = 1;
  for (const generator::Feature& feature : features) {
    // Tests are counted by name alone, so an operation on a type is taken to be rare.
    const auto tests = feature.operand ? shard.features.end() : shard.features.find(feature.name);
    share *= (tests == shard.features.end() ? 1.0 : tests->second + 1.0) / (shard.tests + 1.0);
  }
  return share;
}

KnownFeatures::KnownFeatures(const history::Campaign& campaign) {
  for (const auto& [id, entry] : campaign.entries) {
    if (entry.finding.seen_once) continue;
    std::vector<generator::Features> cores;
    for (const generator::Features& features : entry.reduced_features)
      cores.push_back(core_of({features}));
    if (cores.size() > 1) cores.push_back(core_of(entry.reduced_features));
    for (generator::Features& core : cores) {
      const double share = share_with(core, campaign.shards.front());
      if (!core.empty())
        cores_.insert(
            {finding::component_of(entry.finding.device.family), {std::move(core), share}});
    }
  }
}

double KnownFeatures::novelty(const std::string& family,
                              const generator::Features& features) const {
  double novelty = 1;
  for (auto [known, end] = cores_.equal_range(finding::component_of(family)); known != end; ++known)
    if (const auto& [core, share] = known->second;
        share < novelty && generator::has_all(features, core))
      novelty = share;
  return novelty;
}

std::vector<generator::Features> KnownFeatures::held_by(const std::string& family,
                                                        const generator::Features& features) const {
  std::vector<generator::Features> held;
  for (auto [known, end] = cores_.equal_range(finding::component_of(family)); known != end; ++known)
    if (generator::has_all(features, known->second.first)) held.push_back(known->second.first);
  return held;
}

}  // namespace cldelta::campaign
