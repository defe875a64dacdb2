#pragma once

#include <optional>

#include "generator/candidate.h"

namespace cldelta::generator {

/// Makes a sequence of the trial that the candidate gave. A new kernel of the same program reads
/// what the first one left in buffers and program-scope variables, or the first runs again on what
/// it wrote, with other inputs and sizes; or both. Nothing if the sequence is unfit.
std::optional<Trial> with_more_launches(const Trial& first, const Candidate& candidate,
                                        const Vetting& vetting, Random& random);

}  // namespace cldelta::generator
