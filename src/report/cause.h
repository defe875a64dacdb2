#pragma once

#include <optional>
#include <string>
#include <vector>

#include "finding/finding.h"
#include "report/documents.h"

namespace cldelta::report {

/// "optimizer, InstCombinePass"; empty if neither a stage nor a pass is known.
std::string cause_in_brief(const finding::Cause& cause);

/// A sentence for each thing that is known of the cause, and for each that could not be told. Code
/// stands in backquotes. Empty for a finding that was not bisected.
std::vector<std::string> cause_sentences(const finding::Finding& finding);

/// "this is `tanh-of-infinity`: the same library function fails"
std::string describe(const finding::KnownAs& known);

/// What `bisect --json` prints, and `reduce --json` under "cause".
Json bisection_json(const finding::Finding& finding);

/// The IR from before and after the named pass, with the names of its files: "before.ll".
std::vector<std::pair<std::string, std::string>> ir_files_of(const finding::Finding& finding);
/// Whether a file that begins so is one of those.
bool is_ir_file(std::string_view beginning);
constexpr const char* ir_file_names[] = {"before.ll", "after.ll", "before.nir", "after.nir"};

/// As finding.json, the campaign store and a corpus's status hold it.
Json to_json(const finding::Cause& cause);
finding::Cause cause_from_json(const Json& json);

}  // namespace cldelta::report
