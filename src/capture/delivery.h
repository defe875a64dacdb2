#pragma once

#include <vector>

#include "capture/dispatch.h"
#include "capture/records.h"

// Handing a snapshot to cldelta once the driver has filled in its arguments.
namespace cldelta::capture {

/// Waits for the reads, and releases them. Returns whether a case was saved.
bool deliver_now(Snapshot snapshot, const std::vector<cl_event>& reads);

/// Returns at once. The snapshot goes when the last read ends, or at exit if that has happened
/// unnoticed. The reads stay the caller's to release.
void deliver_later(Snapshot snapshot, const std::vector<cl_event>& reads);

}  // namespace cldelta::capture
