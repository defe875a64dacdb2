#pragma once

#include <csignal>
#include <string>
#include <vector>

#include "process/descriptor.h"

// The one place that starts a process. It needs no Boost, so that the worker builds without it.
namespace cldelta::process {

struct SpawnPlan {
  std::string program;                       ///< A path, or a name on PATH.
  std::vector<std::string> arguments;        ///< From argv[0] on.
  const char* const* environment = nullptr;  ///< Null for this process's own.
  std::string folder;                        ///< Where it runs; empty for here.
  /// What the program gets as its descriptors 0, 1, 2 and so on.
  std::vector<int> descriptors;
  bool closes_other_descriptors = true;
  bool leads_group = true;
  /// The reader of a pipe. The program's group is killed when the last writer closes that pipe, as
  /// a process does however it dies. Needs `leads_group`.
  Descriptor lifeline;
  sigset_t blocked_signals{};
};

/// Returns the new process's id; throws if the program cannot be started. It does not fork, which
/// would copy a campaign's page tables, and the locks that its threads hold.
int spawn(const SpawnPlan& plan);

}  // namespace cldelta::process
