#pragma once

#include <filesystem>
#include <optional>

#include "finding/finding.h"
#include "process/output_files.h"
#include "report/documents.h"

namespace cldelta::report {

/// Writes reduced.cl with any side files, report.md, the reproducers and finding.json. A new folder
/// appears whole or not at all; in one that exists, each file is written in one step and others are
/// left.
void write_finding(const std::filesystem::path& folder, const finding::Finding& finding,
                   const process::OutputFiles& files = process::OutputFiles());

/// Writes only the IR from before and after the pass at fault, and removes what is outdated of
/// that.
void write_ir_files(const std::filesystem::path& folder, const finding::Finding& finding,
                    const process::OutputFiles& files);

/// Throws if they could not be written there. Changes nothing.
void check_finding_folder(const std::filesystem::path& folder, const process::OutputFiles& files);

/// Whether the folder has a finding with its case.
bool holds_finding(const std::filesystem::path& folder);

/// The size of the folder's case as finding.json records it, if it does.
std::optional<std::uint64_t> tokens_of_finding(const std::filesystem::path& folder);

/// Copies the folder's finding to a new folder within, kept-N, and says that it was the smaller.
void keep_smaller_finding(const std::filesystem::path& folder, const process::OutputFiles& files);

/// Removes those files, and the folder unless a user has put more in it.
void remove_finding(const std::filesystem::path& folder,
                    const process::OutputFiles& files = process::OutputFiles());

/// Reads such a folder. Throws if it is none, or was written by a later version of cldelta.
finding::Finding read_finding(const std::filesystem::path& folder);

/// All of a finding as one JSON document, and back.
Json to_json(const finding::Finding& finding);
finding::Finding finding_from_json(const Json& json);
Json to_json(const finding::DeviceFacts& device);
finding::DeviceFacts device_from_json(const Json& json);
Json features_json(const generator::Features& features);
Json to_json(const std::vector<finding::Trigger>& triggers);
std::vector<finding::Trigger> triggers_from_json(const Json& json);
/// Throws unless the field names a verdict.
oracle::Verdict verdict_at(const Json& json, const std::string& key);

}  // namespace cldelta::report
