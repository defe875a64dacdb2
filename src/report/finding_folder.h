#pragma once

#include <filesystem>

#include "finding/finding.h"
#include "report/documents.h"

namespace cldelta::report {

/// Writes reduced.cl, report.md, repro.c and finding.json. A new folder appears whole or not at
/// all; in one that exists, each of those files is replaced in one step and others are left.
void write_finding(const std::filesystem::path& folder, const finding::Finding& finding);

/// Removes those files, and the folder unless a user has put more in it.
void remove_finding(const std::filesystem::path& folder);

/// Reads such a folder. Throws if it is none, or was written by a later version of cldelta.
finding::Finding read_finding(const std::filesystem::path& folder);

/// All of a finding as one JSON document, and back.
Json to_json(const finding::Finding& finding);
finding::Finding finding_from_json(const Json& json);
Json to_json(const finding::DeviceFacts& device);
finding::DeviceFacts device_from_json(const Json& json);
Json to_json(const std::vector<finding::Trigger>& triggers);
std::vector<finding::Trigger> triggers_from_json(const Json& json);
/// Throws unless the field names a verdict.
oracle::Verdict verdict_at(const Json& json, const std::string& key);

}  // namespace cldelta::report
