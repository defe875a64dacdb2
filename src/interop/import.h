#pragma once

#include <string>

#include "case/case.h"

namespace cldelta::interop {

/// Saves a loaded case in a folder, named after the file that it came from, and returns its path.
/// A file that is there already is never replaced: the case gets a number, unless it is the same.
std::string save_imported(const cases::Case& test, const std::string& folder);

}  // namespace cldelta::interop
