#pragma once

#include "capture/records.h"

namespace cldelta::capture {

/// Sends a record to cldelta, and waits for the answer; 0 if cldelta is gone. Safe in any thread.
std::uint64_t tell(const Record& record);

}  // namespace cldelta::capture
