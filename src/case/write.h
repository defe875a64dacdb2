#pragma once

#include <string>

#include "case/case.h"
#include "process/output_files.h"

namespace cldelta::cases {

/// The text of a case that holds everything itself. It parses as the same case, but may be too
/// large for one file. An expectation that would pass `max_expected_cells` is left out.
std::string case_text(const Case& test);

/// Writes a case file. Large contents go to side files next to it, named after it.
void save_case(const Case& test, const std::string& path,
               const process::OutputFiles& files = process::OutputFiles());

/// Whether the file is what `save_case` would write there.
bool is_saved_as(const Case& test, const std::string& path);

/// Writes what `case_text` gave, in this or an earlier version, and returns what the case file then
/// holds. Up to a mebibyte stays one file.
std::string save_case_text(const std::string& text, const std::string& path,
                           const process::OutputFiles& files);

/// One argument as [args] and --arg spell it: "{ count = 8, fill = 3 }".
std::string argument_text(const Case& test, std::uint32_t argument);

}  // namespace cldelta::cases
