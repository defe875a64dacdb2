#include "capture/delivery.h"

#include <unistd.h>

#include <cstdlib>
#include <map>
#include <mutex>

#include "capture/snapshot.h"
#include "capture/tell.h"

namespace cldelta::capture {
namespace {

void note_read_status(Snapshot& snapshot, cl_int status) {
  if (status < 0 && snapshot.obstacle.empty()) snapshot.obstacle = failed_read(status).what();
}

/// The snapshots whose reads have not all ended, by the launch's number.
class Postponed {
 public:
  /// Never destroyed, since a driver's threads outlive the program's destructors.
  static Postponed& instance() {
    static Postponed* const postponed = [] {
      std::atexit([] { instance().deliver_all_ended(); });
      return new Postponed;
    }();
    return *postponed;
  }

  void add(Snapshot snapshot, const std::vector<cl_event>& reads) {
    for (const cl_event read : reads) next.clRetainEvent(read);
    {
      const std::lock_guard lock(mutex_);
      const std::uint64_t number = snapshot.number;
      for (const cl_event read : reads) launch_of_read_[read] = number;
      waiting_[number] = {std::move(snapshot), reads.size()};
    }
    for (const cl_event read : reads)
      next.clSetEventCallback(read, CL_COMPLETE, on_read_ended, nullptr);
  }

 private:
  struct Waiting {
    Snapshot snapshot;
    std::size_t reads_left = 0;
  };

  static void CL_CALLBACK on_read_ended(cl_event read, cl_int status, void*) {
    if (instance().end_read(read, status)) next.clReleaseEvent(read);
  }

  /// Returns whether the read may now be released. The lock is held while cldelta is told, so that
  /// the program cannot exit halfway.
  bool end_read(cl_event read, cl_int status) {
    const std::lock_guard lock(mutex_);
    const auto known = launch_of_read_.extract(read);
    if (!known) return false;
    Waiting& waiting = waiting_.at(known.mapped());
    note_read_status(waiting.snapshot, status);
    if (--waiting.reads_left == 0)
      tell(std::move(waiting_.extract(known.mapped()).mapped().snapshot));
    return !is_exiting_;
  }

  /// A program may see its own commands end, and exit, before the driver has called back.
  void deliver_all_ended() {
    if (getpid() != process_) return;
    std::map<cl_event, std::uint64_t> unended;
    {
      const std::lock_guard lock(mutex_);
      unended = launch_of_read_;
      is_exiting_ = true;
    }
    for (const auto& entry : unended)
      if (const auto status =
              info<cl_int>(next.clGetEventInfo, entry.first, CL_EVENT_COMMAND_EXECUTION_STATUS);
          status <= CL_COMPLETE)
        end_read(entry.first, status);
  }

  const pid_t process_ = getpid();
  std::mutex mutex_;
  bool is_exiting_ = false;
  std::map<std::uint64_t, Waiting> waiting_;
  std::map<cl_event, std::uint64_t> launch_of_read_;
};

}  // namespace

bool deliver_now(Snapshot snapshot, const std::vector<cl_event>& reads) {
  for (const cl_event read : reads) {
    note_read_status(snapshot, next.clWaitForEvents(1, &read));
    next.clReleaseEvent(read);
  }
  return tell(std::move(snapshot)) != 0;
}

void deliver_later(Snapshot snapshot, const std::vector<cl_event>& reads) {
  if (reads.empty())
    tell(std::move(snapshot));
  else
    Postponed::instance().add(std::move(snapshot), reads);
}

}  // namespace cldelta::capture
