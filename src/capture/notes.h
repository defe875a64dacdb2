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

struct Notes {
  std::map<cl_program, ProgramNote> programs;
  std::map<cl_kernel, std::vector<Given>> arguments;
  std::set<cl_mem> memory;
  std::set<cl_mem> blank_buffers;
  std::map<cl_sampler, launch::Sampler> samplers;
  std::set<cl_event> unset_user_events;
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
void watch_kernels(cl_icd_dispatch& table);  ///< With their arguments and launches.

/// Whether this thread may wait for the device. In an event's callback that may never end, nor
/// while a user event is unset.
bool may_wait_for_device();

}  // namespace cldelta::capture
