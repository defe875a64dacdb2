#pragma once

#include <string>

#include "launch/outcome.h"

namespace cldelta::worker {

/// What is known of a driver's process once it is dead.
struct Death {
  int wait_status = 0;
  bool timed_out = false;
  bool was_near_memory_cap = false;
  double cpu_seconds = 0;
  std::string record;  ///< See crash_handler.h.
};

/// Sets the status and crash of an outcome whose phase and diagnostics are filled in. Code loaded
/// from below `scratch` is a kernel's.
void explain_death(const Death& death, const std::string& scratch, launch::Outcome& outcome);

}  // namespace cldelta::worker
