#pragma once

#include <functional>
#include <memory>

#include "process/command.h"

namespace cldelta::process {

/// A user's program, which keeps this process's descriptors, terminal and process group. While this
/// object lives, the signals that would end this process go to the program instead. For a process
/// with one thread.
class ForegroundProgram {
 public:
  /// Throws if the program cannot be started.
  ForegroundProgram(const Command& command, bool output_to_stderr);
  ~ForegroundProgram();

  /// Waits for the program's end. Meanwhile it calls `serve` each time that `descriptor` has
  /// something to read.
  Exit wait(int descriptor, const std::function<void()>& serve);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cldelta::process
