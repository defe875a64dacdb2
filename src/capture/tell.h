#pragma once

#include "capture/records.h"

namespace cldelta::capture {

/// Sends a record to cldelta, and waits for the answer; empty if cldelta is gone. Safe in any
/// thread.
std::string ask(const Record& record);

/// Likewise, for an answer that is a number; 0 if cldelta is gone.
std::uint64_t tell(const Record& record);

}  // namespace cldelta::capture
