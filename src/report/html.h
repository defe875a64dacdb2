#pragma once

#include <string>

#include "report/campaign.h"

namespace cldelta::report {

/// report.html: one page that loads nothing else.
std::string html_report(const Campaign& campaign);

}  // namespace cldelta::report
