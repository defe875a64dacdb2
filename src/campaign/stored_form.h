#pragma once

#include <string>

#include "history/campaign.h"

// The JSON in the store's rows. A field may be added; one that is absent reads as empty or zero.
namespace cldelta::campaign {

std::string stored_form(const history::Shard& shard);
history::Shard stored_shard(const std::string& text);

/// Without the finding's case and reproducer, which have columns of their own.
std::string stored_form(history::Entry entry);
history::Entry stored_entry(const std::string& text);

}  // namespace cldelta::campaign
