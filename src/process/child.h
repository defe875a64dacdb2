#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>

#include "process/command.h"

namespace cldelta::process {

class Cancellation;

using Deadline = std::chrono::steady_clock::time_point;

/// A running program with pipes on its three streams, which makes no core file. Bytes move only
/// while a thread waits for it. Destroying it kills and reaps the program.
class Child {
 public:
  /// The program's process group. One of its own is killed as soon as the program has ended.
  enum class Group : std::uint8_t {
    dies_with_us,  ///< Its own, killed if this process dies, even by SIGKILL.
    outlives_us,   ///< Its own, for a program that cleans up and exits at the end of its input.
    ours,          ///< This process's, so that Ctrl-C ends it. It must start no other program.
  };

  /// Throws if the program cannot be started. `cancellation` may be null.
  Child(const Command& command, Group group, const Cancellation* cancellation = nullptr);
  ~Child();

  /// Queues bytes for its input. Those that it does not live to read are dropped.
  void send(std::string bytes);
  /// Closes its input once all that is queued has been written.
  void end_input();

  /// What it has written so far. The caller may take from either.
  std::string& output();
  std::string& errors();
  bool has_output_ended() const;
  bool has_exited() const;

  /// Waits until it writes, takes input, closes a stream or exits. False if the deadline comes
  /// first. Throws Cancelled.
  bool wait(Deadline deadline);
  /// Reads what it has written already. False if there was nothing.
  bool read_pending();

  /// Closes its input and output, and gives it some time to exit by itself.
  void ask_to_exit(std::chrono::milliseconds patience);
  /// Kills it if it still runs, and says how it ended. Nothing more is read.
  Exit finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Raises this process's limit on open files. Each Child takes about seven, so the usual 1,024 do
/// not hold the workers of a large machine.
void make_room_for_many_children();

}  // namespace cldelta::process
