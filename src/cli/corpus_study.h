#pragma once

#include "cli/flags.h"

namespace cldelta::cli {

/// `cldelta corpus study [PATH...]`
int run_corpus_study(const Arguments& arguments);

}  // namespace cldelta::cli
