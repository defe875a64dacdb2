#pragma once

#include <string>
#include <vector>

#include "history/campaign.h"

namespace cldelta::campaign {

/// Adds a campaign to a merged one. Findings with one fingerprint become one, which keeps its id
/// and takes the better reduced case. A shard that is there already is replaced if this one has run
/// longer, so adding a campaign twice changes nothing.
void absorb(history::Campaign& merged, const history::Campaign& part);

/// Merges the campaigns in some folders into another, which is new or the result of a merge.
history::Campaign merge(const std::vector<std::string>& folders, const std::string& into);

}  // namespace cldelta::campaign
