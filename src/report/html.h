#pragma once

#include <string>

#include "history/campaign.h"

namespace cldelta::report {

/// report.html: one page that loads nothing else.
std::string html_report(const history::Campaign& campaign);

}  // namespace cldelta::report
