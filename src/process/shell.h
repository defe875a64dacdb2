#pragma once

#include <string>
#include <vector>

namespace cldelta::process {

/// As a POSIX shell reads it back: in quotes, unless it needs none.
std::string shell_word(const std::string& word);

/// The words as one command line.
std::string shell_line(const std::vector<std::string>& words);

}  // namespace cldelta::process
