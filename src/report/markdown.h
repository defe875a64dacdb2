#pragma once

#include <string>

#include "finding/finding.h"

namespace cldelta::report {

/// report.md: all that a vendor asks for, ready to paste into a tracker.
std::string markdown_report(const finding::Finding& finding);

/// The shell commands that show the failure, run in the finding's folder.
std::string commands_to_repeat(const finding::Finding& finding);

}  // namespace cldelta::report
