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

}  // namespace cldelta::report
