#pragma once

#include <string>
#include <string_view>

#include "reference/checks/memory_access.h"
#include "reference/state/job.h"

namespace cldelta::reference {

/// Turns what the checks find into a run's faults and doubts, with their line and work-item.
class Reporter {
 public:
  Reporter(const Job& job, Run& run) : job_(job), run_(run) {}

  /// Throws a Fault, unless the settings overlook its kind. `what` completes "work-item 3 ...".
  void fault(const ExecutionPoint& here, FaultKind kind, const std::string& what,
             const Object* object = nullptr);
  void doubt(const ExecutionPoint& here, std::string_view what);
  /// From now on, doubts say that they arose on a path other than the nominal one.
  void begin_replay() { is_replay_ = true; }

 private:
  const Job& job_;
  Run& run_;
  bool is_replay_ = false;
};

// The phrases that messages share.

/// "`tile`", "a string", "a temporary".
std::string describe_object(const Object& object);
/// "byte 3", "bytes 4 to 7".
std::string describe_bytes(std::int64_t offset, std::uint32_t size);
/// "reads", "writes", "atomically updates".
std::string_view verb_of(AccessKind kind);
/// "reads bytes 4 to 7 of `tile`".
std::string describe_access(const MemoryAccess& access);
/// " on line 5"; nothing if the line is unknown.
std::string describe_place(const Code& code, std::uint32_t site);

}  // namespace cldelta::reference
