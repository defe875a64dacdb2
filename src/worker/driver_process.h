#pragma once

#include <cstdint>
#include <string>

#include "process/descriptor.h"
#include "worker/crash_report.h"

namespace cldelta::worker {

/// The process that loads the driver, as its supervisor sees it. It leads a process group, which
/// dies with this object or this process.
class DriverProcess {
 public:
  DriverProcess(const std::string& scratch, std::uint64_t memory_limit);
  ~DriverProcess();

  /// Kills the group, and reaps all of it. Call it at most once.
  Death end(bool timed_out);

  process::Descriptor requests;
  process::Descriptor answers;
  process::Descriptor diagnostics;  ///< Its stderr. Does not block.
  process::Descriptor printed;      ///< Its stdout during launches. Does not block.

 private:
  process::Descriptor crash_record_;
  process::Descriptor lifeline_;
  std::uint64_t memory_limit_;
  int pid_ = -1;
};

}  // namespace cldelta::worker
