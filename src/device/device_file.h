#pragma once

#include <string>
#include <vector>

#include "launch/tools.h"

namespace cldelta::device {

/// A selector with the settings to use its devices under.
struct Choice {
  std::string selector;
  std::string name;                      ///< Empty for one from the command line.
  std::vector<std::string> environment;  ///< NAME=VALUE.
  std::string options;
  launch::Words command;             ///< Starts the worker.
  std::vector<launch::Words> tools;  ///< With a selector, its devices get their output as SPIR-V.
  std::string producer;              ///< A built-in chain, in place of `tools`.
  bool builds_only = false;
};

/// The `[[device]]` tables of a file. Throws, with the line and the cure.
std::vector<Choice> read_device_file(const std::string& path);

}  // namespace cldelta::device
