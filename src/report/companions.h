#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "finding/finding.h"
#include "process/output_files.h"

// The files that only some findings have in their folder: the data of repro.c, and patches.
namespace cldelta::report {

/// The names of those that the folder's repro.c and finding.json refer to.
std::vector<std::string> companions_in(const std::filesystem::path& folder);

/// Writes the finding's, and removes those of the finding that the folder still holds.
void replace_companions(const std::filesystem::path& folder, const finding::Finding& finding,
                        const process::OutputFiles& files);

/// Fills in `reproducer_files`, as far as they are there.
void read_reproducer_files(const std::filesystem::path& folder, finding::Finding& finding);

}  // namespace cldelta::report
