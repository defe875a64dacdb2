#pragma once

#include <filesystem>

#include "finding/finding.h"

namespace cldelta::report {

/// Writes reduced.cl, report.md, repro.c and finding.json. A new folder appears whole or not at
/// all; in one that exists, each of those files is replaced in one step and others are left.
void write_finding(const std::filesystem::path& folder, const finding::Finding& finding);

/// Reads such a folder. Throws if it is none, or was written by a later version of cldelta.
finding::Finding read_finding(const std::filesystem::path& folder);

}  // namespace cldelta::report
