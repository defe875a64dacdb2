#include "campaign/hang_causes.h"

#include <algorithm>

namespace cldelta::campaign {
namespace {

/// A feature is rare below this share of the tests. It is also the most that one hang may cost.
constexpr double rare_share = 0.05;
/// Features come in clusters, so several commoner ones must be this much rarer together.
constexpr double rare_combination_share = 0.002;
constexpr std::size_t most_hang_suspects = 4;

double share_of_tests(const generator::Feature& feature, const history::Shard& shard) {
  const auto counted = shard.features.find(feature.name);
  if (counted == shard.features.end()) return 0;
  return static_cast<double>(counted->second) /
         static_cast<double>(std::max<std::uint64_t>(shard.tests, 1));
}

generator::Features rarest_first(generator::Features features, const history::Shard& shard) {
  std::ranges::stable_sort(features, {}, [&](const generator::Feature& feature) {
    return share_of_tests(feature, shard);
  });
  if (features.size() > most_hang_suspects)
    features.erase(features.begin() + most_hang_suspects, features.end());
  return features;
}

}  // namespace

generator::Features hang_features(const cases::Case& test) {
  generator::Features features = generator::features_of(test);
  std::erase_if(features, [](const generator::Feature& feature) { return feature.operand; });
  return features;
}

generator::Features shared_features(const generator::Features& a, const generator::Features& b) {
  generator::Features shared;
  std::ranges::set_intersection(a, b, std::back_inserter(shared));
  return shared;
}

std::optional<std::string> hang_of_same_cause(const history::Campaign& campaign,
                                              const std::string& family,
                                              const generator::Features& features) {
  const history::Shard& shard = campaign.shards.front();
  std::optional<std::string> likeliest;
  double least_chance = 1;
  for (const auto& [id, entry] : campaign.entries) {
    if (!entry.finding.seen_once || entry.finding.device.family != family ||
        entry.reduced_features.empty())
      continue;
    const generator::Features shared =
        rarest_first(shared_features(entry.reduced_features.front(), features), shard);
    double chance = 1;
    for (const generator::Feature& feature : shared) chance *= share_of_tests(feature, shard);
    if (chance < least_chance &&
        (chance < rare_combination_share || share_of_tests(shared.front(), shard) < rare_share)) {
      least_chance = chance;
      likeliest = id;
    }
  }
  return likeliest;
}

std::vector<generator::Features> suspects_of_hang(const generator::Features& features,
                                                  const history::Shard& shard) {
  generator::Features rarest = rarest_first(features, shard);
  std::vector<generator::Features> suspects;
  double cost = 0;
  double together = 1;
  for (const generator::Feature& feature : rarest) {
    cost += share_of_tests(feature, shard);
    together *= share_of_tests(feature, shard);
    if (cost < rare_share) suspects.push_back({feature});
  }
  std::ranges::sort(rarest);
  if (suspects.empty() && together < rare_share) suspects.push_back(std::move(rarest));
  return suspects;
}

}  // namespace cldelta::campaign
