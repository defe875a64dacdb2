#pragma once

#include <vector>

#include "case/case.h"
#include "cli/flags.h"

namespace cldelta::cli {

/// The cases in the files and folders of --seeds; without that flag, the built-in ones.
std::vector<cases::Case> chosen_seeds(const Arguments& arguments);

}  // namespace cldelta::cli
