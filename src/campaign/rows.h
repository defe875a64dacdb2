#pragma once

#include <string>

#include "history/campaign.h"

// The JSON in the store's rows. A field may be added; one that is absent reads as empty or zero.
namespace cldelta::campaign {

std::string row_of(const history::Shard& shard);
history::Shard shard_from_row(const std::string& text);

/// Without the finding's case and reproducer, which have columns of their own.
std::string row_of(history::Entry entry);
history::Entry entry_from_row(const std::string& text);

}  // namespace cldelta::campaign
