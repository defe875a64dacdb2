#pragma once

#include <string>

#include "reference/judge.h"
#include "reference/outputs.h"

// The sentences of a Judgement.

namespace cldelta::reference {

/// How many differences a Judgement lists.
constexpr std::size_t max_differences = 16;

/// "out[3]", "cells[2].sum.s1", or "cells[2].sum.y" if the kernel has such swizzles; in an image,
/// "img(3, 1).g".
std::string name_of_cell(const cases::Case& test, const Cell& cell);

/// "out[3] is 7, and should be 8 (stored on line 4 by work-item 3)"; for floats, with the ULP.
/// Without `geometry`, the difference has no writer.
std::string describe_difference(const cases::Case& test, const Difference& difference,
                                const Geometry* geometry);

/// Why a device may compute another value than the lane's nominal one, and what rules that out.
/// With `fork`, also what that led to.
std::string explain_freedom(const cases::Case& test, const Outputs& outputs, const Lane& lane,
                            const Fork* fork);

/// For a difference that lies past the plausible range of its lane, which lacks a bound.
std::string explain_implausible(const cases::Case& test, const Outputs& outputs,
                                const Difference& difference, const Lane& lane);

/// "out[3] is 1.5, not 1.25: off by 2097152 ulp (20%), which is within the tolerance".
std::string explain_tolerated(const cases::Case& test, const Difference& difference);

}  // namespace cldelta::reference
