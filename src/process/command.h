#pragma once

#include <string>
#include <vector>

namespace cldelta::process {

/// A program to start. No shell reads any of it.
struct Command {
  /// The program, looked for on PATH if it has no slash, and its arguments.
  std::vector<std::string> arguments;
  std::vector<std::string> environment;  ///< NAME=VALUE, over this process's own.
  std::string folder;                    ///< Where it runs; empty for here.
};

/// How a program ended.
struct Exit {
  int signal = 0;  ///< The one that ended it, if any did.
  int status = 0;  ///< Otherwise, what it gave to exit().

  bool succeeded() const { return signal == 0 && status == 0; }
};

}  // namespace cldelta::process
