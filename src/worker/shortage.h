#pragma once

#include <optional>
#include <string>

#include "launch/outcome.h"

// Drivers crash, or refuse valid kernels, when the machine denies them something. That is no bug of
// theirs.
namespace cldelta::worker {

/// Why a driver cannot count on writing its files to the folder; nothing if it can.
std::optional<std::string> lack_of_room(const std::string& scratch);

/// Makes a failure `lost`, with the cause in its log, if the machine may be behind it. `error` is
/// errno at a crash, or 0.
void excuse_for_shortage(launch::Outcome& outcome, const std::string& scratch, int error);

/// Whether `ulimit -v` or `ulimit -d` was set from outside, and leaves this process too little for
/// a driver's next library or thread. Call it once before the sandbox sets its own cap; it is safe
/// in a signal handler after that.
bool is_near_outside_memory_limit();

}  // namespace cldelta::worker
