#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "process/command.h"

namespace cldelta::process {

class Cancellation;

struct RunSettings {
  std::string_view input;
  std::chrono::milliseconds timeout = std::chrono::minutes(1);
  const Cancellation* cancellation = nullptr;
  std::size_t output_limit = std::size_t{256} << 20;  ///< For each stream; the rest is dropped.
};

struct Completed {
  enum class Ending : std::uint8_t { exited, signalled, timed_out };
  Ending ending = Ending::exited;
  int code = 0;  ///< The exit status, or the signal.
  std::string output;
  std::string errors;

  bool succeeded() const { return ending == Ending::exited && code == 0; }
};

/// Runs a program to its end, in a process group of its own and without core files. The group dies
/// when the call returns, or when this process does, even by SIGKILL. Safe in any thread. Throws if
/// the program cannot be started, and Cancelled.
Completed run(const Command& command, const RunSettings& settings = {});

/// The path of a file that ships with cldelta, such as "cldelta-worker": beside the running program
/// or in ../lib/cldelta from there. Throws if it is in neither.
std::string find_companion(std::string_view name);

}  // namespace cldelta::process
