#include "campaign/investigation.h"

#include <fmt/core.h>

namespace cldelta::campaign {

double Investigation::seconds_testing() const { return journal.shard().time["testing"]; }

bool Investigation::can_afford(oracle::Verdict verdict) const {
  return verdict != oracle::Verdict::hang || is_testing_over || hangs.allows(seconds_testing());
}

double Investigation::novelty_of(const history::Entry& entry) const {
  const auto origin = origins.find(entry.id);
  if (entry.is_finding || origin == origins.end() || !origin->second.variant) return 1;
  return known_features.novelty(entry.finding.device.family, origin->second.variant->features);
}

void Investigation::announce(const history::Entry& entry, const device::Device& device,
                             const Origin& origin) const {
  journal.tell(entry.is_reduced ? fmt::format("found {} ({} tokens): {}", entry.id,
                                              entry.finding.tokens_after, title_of(entry.finding))
                                : fmt::format("found {} ({} tokens, unreduced)", entry.id,
                                              entry.finding.tokens_after));
  if (origin.variant) reward(device, *origin.variant);
}

}  // namespace cldelta::campaign
