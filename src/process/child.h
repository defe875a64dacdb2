#pragma once

#include <chrono>

#include "process/descriptor.h"
#include "process/run.h"

namespace cldelta::process {

/// This process's environment with NAME=VALUE settings over it, for exec. It points into both.
std::vector<const char*> environment_with(const std::vector<std::string>& settings);

/// A running program, in a process group of its own, with non-blocking pipes on its three streams.
/// Destroying it kills the group and reaps the program.
class Child {
 public:
  /// What happens to the group if this process dies first.
  enum class Orphaned : std::uint8_t {
    killed,
    sees_end_of_input,  ///< For a program that cleans up, then exits.
  };

  /// Throws if the program cannot be started.
  Child(const Command& command, Orphaned orphaned);
  Child(const Child&) = delete;
  ~Child();

  bool has_exited() const;
  /// Closes its input, and gives it some time to exit by itself.
  void ask_to_exit(std::chrono::milliseconds patience);
  /// Kills what is left of the group, and says how the program ended. Call it at most once.
  Completed finish();

  Descriptor input;
  Descriptor output;
  Descriptor errors;

 private:
  Descriptor lifeline_;
  int pid_ = -1;
};

}  // namespace cldelta::process
