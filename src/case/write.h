#pragma once

#include <string>

#include "case/case.h"

namespace cldelta::cases {

/// The text of a case file that holds everything itself. It loads as the same case.
std::string case_text(const Case& test);

/// Writes a case file. Large buffers go to side files next to it, named after it.
void save_case(const Case& test, const std::string& path);

/// One argument as [args] and --arg spell it: "{ count = 8, fill = 3 }".
std::string argument_text(const Case& test, std::uint32_t argument);

}  // namespace cldelta::cases
