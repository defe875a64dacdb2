#pragma once

#include <optional>
#include <vector>

#include "oracle/examine.h"

namespace cldelta::oracle {

/// Keeps a miscompiled loop from running for ever. Each of a kernel's uncounted loops (see
/// counted_loops.h) gets a limiter, which allows a few times the trips that the reference made:
///
///     if (++trips > 100u) { *spent = 1u; break; }
///
/// `trips` counts over one call of the function. `spent` is a new last parameter, whose buffer must
/// stay 0, so a spent limiter is a wrong result even where the other results are right.
///
/// The cases are one program on several inputs, and were run with `settings`. They come back as
/// they are if no loop needs a limiter; otherwise as edited trees, without their own text, which
/// the reference has run again. No input and no path through a fork then spends a limiter, so the
/// allowed results are the same. Nothing if that cannot be had, as for a sequence. A kernel that
/// the reference cannot run gets a fixed limit, which may change its results.
std::optional<std::vector<Examined>> with_limiters(std::vector<Examined> inputs,
                                                   const reference::Settings& settings);

/// For one input.
std::optional<Examined> with_limiters(Examined examined, const reference::Settings& settings);

}  // namespace cldelta::oracle
