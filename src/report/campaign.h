#pragma once

#include <string>

#include "history/campaign.h"
#include "report/documents.h"

namespace cldelta::report {

/// What `fuzz`, `merge` and `report` print.
std::string describe(const history::Campaign& campaign, const std::string& folder);
Json to_json(const history::Campaign& campaign, const std::string& folder);

/// "45s", "12m05s", "8h00m".
std::string duration_text(double seconds);

/// A line for each GPU that was taken out of use.
std::vector<std::string> cut_short_notices(const history::Shard& total);

/// The name of its rank, or of its verdict if it has none.
std::string_view class_of(const finding::Finding& finding);

/// "seen once", "unreduced", or nothing for a reduced one.
std::string_view state_of(const history::Entry& entry);

}  // namespace cldelta::report
