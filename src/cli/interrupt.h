#pragma once

#include <atomic>

namespace cldelta::cli {

/// From this call on, Ctrl-C or SIGTERM only sets the flag, so that the command can save its work
/// and end. A second one ends the process.
const std::atomic<bool>& catch_interrupts();

}  // namespace cldelta::cli
