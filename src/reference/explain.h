#pragma once

#include <string>

#include "reference/judge.h"
#include "reference/outputs.h"

// The sentences of a Judgement.

namespace cldelta::reference {

/// How many differences a Judgement lists.
constexpr std::size_t max_differences = 16;

/// "out[3]", "cells[2].sum.s1".
std::string name_of_cell(const cases::Case& test, const Cell& cell);

/// "out[3] is 7, and should be 8 (stored on line 4 by work-item 3)"; for floats, with the ULP.
/// Without `geometry`, the difference has no writer.
std::string describe_difference(const cases::Case& test, const Difference& difference,
                                const Geometry* geometry);

/// Why a device may compute another value than the lane's nominal one, and what rules that out.
/// With `fork`, also what that led to.
std::string explain_freedom(const cases::Case& test, const Outputs& outputs, const Lane& lane,
                            const Fork* fork);

}  // namespace cldelta::reference
