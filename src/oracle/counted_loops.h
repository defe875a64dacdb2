#pragma once

#include <cstdint>
#include <vector>

#include "case/case.h"

namespace cldelta::oracle {

/// A GPU gets through this many trips in about a second.
inline constexpr std::int64_t most_counted_trips = 1 << 24;

/// The loops and backward gotos that the launch can reach and that are not plainly counted.
///
/// A plainly counted one ends within `most_counted_trips`, those of the counted loops around it
/// included, whatever a load gives. Its counter is a private integer whose address is never taken.
/// One step, made on every trip, moves that towards a bound without wrapping. The text alone gives
/// the ranges of start, step and bound: `i < 8` and `i < (in[0] & 7)` count, and `i < n` for an
/// argument does not. A loop with a limiter is such a loop.
std::vector<const lang::Node*> uncounted_loops(const cases::Case& test);

}  // namespace cldelta::oracle
