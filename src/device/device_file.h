#pragma once

#include <string>
#include <vector>

namespace cldelta::device {

/// A selector with the settings to use its devices under.
struct Choice {
  std::string selector;
  std::string name;                      ///< Empty for one from the command line.
  std::vector<std::string> environment;  ///< NAME=VALUE.
  std::string options;
};

/// The `[[device]]` tables of a file. Throws, with the line and the cure.
std::vector<Choice> read_device_file(const std::string& path);

}  // namespace cldelta::device
