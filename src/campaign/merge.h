#pragma once

#include <string>
#include <vector>

#include "history/campaign.h"

namespace cldelta::campaign {

/// Adds a campaign to a merged one. Findings with one fingerprint become one, which keeps its id
/// and takes the better reduced case. Of two copies of a shard, the one that ran longer gives the
/// counts, and the other adds what it alone has found. Adding a campaign twice changes nothing.
void absorb(history::Campaign& merged, const history::Campaign& part);

/// Merges the campaigns in some folders into another, which is new or the result of a merge. Their
/// order does not matter.
history::Campaign merge(const std::vector<std::string>& folders, const std::string& into);

}  // namespace cldelta::campaign
