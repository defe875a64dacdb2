#pragma once

#include "reference/values/lane.h"

// A vote of a group says "true" with any value but 0. In a register, that is a ticket of no
// counter.
namespace cldelta::reference {

constexpr std::uint64_t no_counter = UINT64_MAX;

inline Lane any_truth(lang::NodeId origin) {
  return {.bits = 1,
          .certainty = Certainty::ticket,
          .cause = Cause::open_result,
          .origin = origin,
          .low = no_counter};
}

inline bool is_any_truth(const Lane& lane) {
  return lane.certainty == Certainty::ticket && lane.low == no_counter;
}

/// For every use but a test against 0.
inline Lane as_number(const Lane& truth) {
  return unspecified_lane(truth.bits, truth.cause, truth.origin);
}

/// What a vote gives for a lane that is 0 or 1.
inline Lane as_any_truth(const Lane& truth, lang::NodeId origin) {
  if (!truth.is_certain()) return as_number(truth);
  return truth.bits != 0 ? any_truth(origin) : truth;
}

}  // namespace cldelta::reference
