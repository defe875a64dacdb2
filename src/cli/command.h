#pragma once

#include <string>
#include <vector>

#include "cli/flags.h"

namespace cldelta::cli {

/// For bad usage, and for any exception that a command lets out.
inline constexpr int exit_error = 2;
inline constexpr int exit_interrupted = 130;

/// One row of the table in commands.cpp. A command's file defines `Command NAME_command()`.
struct Command {
  std::string name;
  std::string usage;    ///< What follows the name: "CASE -o DIR".
  std::string summary;  ///< One line.
  std::string example;  ///< Whole command lines.
  /// Groups from common.h, and its own. Every command also has --help.
  std::vector<std::vector<Flag>> flags;
  /// Returns the exit code. Throws std::runtime_error with a message for the user.
  int (*run)(const Arguments&) = nullptr;
};

/// In the order that --help lists them.
std::vector<Command> all_commands();

}  // namespace cldelta::cli
