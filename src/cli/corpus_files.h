#pragma once

#include <string>
#include <vector>

namespace cldelta::cli {

/// The case files below the paths, each once; by default those of ./corpus.
std::vector<std::string> corpus_files(std::vector<std::string> paths);

}  // namespace cldelta::cli
