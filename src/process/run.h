#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cldelta::process {

class Cancellation;

/// A program to start. No shell reads any of it.
struct Command {
  /// The program, looked for on PATH if it has no slash, and its arguments.
  std::vector<std::string> arguments;
  std::vector<std::string> environment;  ///< NAME=VALUE, over this process's own.
  std::string folder;                    ///< Where it runs; empty for here.
  std::uint64_t memory_limit = 0;        ///< Bytes of data; 0 for no limit.
};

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
  double cpu_seconds = 0;

  bool succeeded() const { return ending == Ending::exited && code == 0; }
};

/// Runs a program to its end, in a process group of its own and without core files. The group dies
/// when the call returns, or when this process does, even by SIGKILL. Safe in any thread. Throws if
/// the program cannot be started, and Cancelled.
Completed run(const Command& command, const RunSettings& settings = {});

/// The path of the running program.
std::string own_executable();

/// The path of a file that ships with cldelta, such as "cldelta-worker": beside the running program
/// or in ../lib/cldelta from there. Throws if it is in neither.
std::string find_companion(std::string_view name);

}  // namespace cldelta::process
