#pragma once

#include <cstdint>
#include <vector>

#include "interop/attempts.h"

// What to try after an attempt, likeliest first. Each guess is one that a host might really give.
namespace cldelta::interop {

/// What the fault may depend on, as far as the tree tells.
lang::Origins origins_of(const Gaps& gaps, const reference::Fault& fault);

/// What decides whether a statement is reached: the condition around it, and the jumps before it.
lang::Origins conditions_before(const lang::KernelFlow& flow, const lang::Node& statement);

/// Those of the origins' parameters whose arguments are guessed values, or guessed contents.
std::vector<std::uint32_t> guessed_among(const Gaps& gaps, const lang::Origins& origins);

/// Guesses that may be free of the attempt's fault, or end within the limit.
std::vector<Guess> guesses_to_cure(const Gaps& gaps, const Attempt& attempt, Attempts& attempts);

/// After a valid attempt: guesses that may leave no doubt, or reach more statements.
std::vector<Guess> guesses_to_improve(const Gaps& gaps, const Attempt& attempt);

}  // namespace cldelta::interop
