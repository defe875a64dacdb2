#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "capture/snapshot.h"

// What the layer remembers of the program's calls, and the functions that keep it up to date.
namespace cldelta::capture {

struct ProgramNote {
  std::string source;  ///< Kept here, since some drivers forget it.
  std::string obstacle = "its program was made in a way that capture does not know";
  std::uint64_t number = 0;
  bool is_from_binary = false;  ///< Building it compiles no source.
};

struct KernelNote {
  /// Kept here, since a driver that wraps another may answer with the inner one's handle.
  cl_program program = nullptr;
  std::vector<Given> arguments;
};

struct Notes {
  std::map<cl_program, ProgramNote> programs;
  std::map<cl_kernel, KernelNote> kernels;
  std::set<cl_mem> memory;
  std::set<cl_mem> blank_buffers;
  std::set<cl_mem> left_to_kernels;  ///< The last call that could write to it was a launch.
  std::map<cl_sampler, launch::Sampler> samplers;
  std::set<cl_event> unset_user_events;
  std::map<cl_command_queue, std::uint64_t> queue_retains;  ///< Beyond the first reference.
  std::set<cl_command_queue> busy_queues;  ///< Those that have had a WritingCommand.
  std::uint64_t commands_begun = 0;
  std::uint64_t commands_enqueued = 0;
  bool has_lost_commands = false;  ///< A busy queue was released when it could not be waited for.
};

struct GuardedNotes {
  std::mutex mutex;
  Notes notes;
};
// Never destroyed, since programs make OpenCL calls while they exit.
inline GuardedNotes* const guarded = new GuardedNotes;

/// Calls `use(Notes&)` under the lock. A driver may call the program back, so `use` calls no
/// driver.
template <class Use>
auto with_notes(Use use) {
  const std::lock_guard lock(guarded->mutex);
  return use(guarded->notes);
}

// Each puts its own functions into the layer's table.
void watch_programs(cl_icd_dispatch& table);
void watch_objects(cl_icd_dispatch& table);  ///< Buffers, images and samplers.
void watch_events(cl_icd_dispatch& table);   ///< User events and callbacks.
void watch_queues(cl_icd_dispatch& table);
void watch_kernels(cl_icd_dispatch& table);  ///< With their arguments and launches.

/// Whether this thread may wait for the device. In an event's callback that may never end, nor
/// while a user event is unset.
bool may_wait_for_device();

/// Lives while a command that can change memory is being enqueued.
class WritingCommand {
 public:
  explicit WritingCommand(cl_command_queue queue);
  WritingCommand(const WritingCommand&) = delete;
  ~WritingCommand();

 private:
  cl_command_queue queue_;
};

/// A time in which a launch may have the program's memory to itself.
class Lull {
 public:
  /// Waits for the commands of every queue.
  Lull();
  /// Whether just one WritingCommand has come since, in any thread.
  bool had_one_command() const;

 private:
  std::uint64_t enqueued_before_ = 0;
};

}  // namespace cldelta::capture
