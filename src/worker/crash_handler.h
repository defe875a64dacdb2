#pragma once

namespace cldelta::worker {

/// Makes a fatal signal, or a driver's call of exit(), write a record to `crash_out` before the
/// process dies. The record is a line "SIGNAL ERRNO", then for each frame "OFFSET SYMBOL PATH",
/// with numbers in decimal, and "-" for a name that is not known.
void install_crash_handler();

/// Puts the handler back where a driver has replaced it.
void reclaim_crash_signals();

}  // namespace cldelta::worker
