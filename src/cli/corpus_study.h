#pragma once

#include <string>
#include <vector>

#include "cli/flags.h"

namespace cldelta::cli {

/// The case files below the paths, each once; by default those of ./corpus.
std::vector<std::string> corpus_files(std::vector<std::string> paths);

/// `cldelta corpus study [PATH...]`
int run_corpus_study(const Arguments& arguments);

}  // namespace cldelta::cli
