#pragma once

#include <optional>
#include <string>
#include <vector>

#include "history/campaign.h"

// A kernel that hung a GPU is not reduced, so its cause is guessed from its features. Its entry
// keeps the features that all its hangs had, and those that few other tests had are the suspects.
namespace cldelta::campaign {

/// The features of the kernel that a shard counts: those without a type.
generator::Features hang_features(const cases::Case& test);

/// The entry whose hangs, on this kind of driver, share too much with the kernel for chance.
std::optional<std::string> hang_of_same_cause(const history::Campaign& campaign,
                                              const std::string& family,
                                              const generator::Features& features);

/// The sets of features to avoid, given those that all hangs of one cause had.
std::vector<generator::Features> suspects_of_hang(const generator::Features& features,
                                                  const history::Shard& shard);

generator::Features shared_features(const generator::Features& a, const generator::Features& b);

}  // namespace cldelta::campaign
