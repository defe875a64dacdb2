#pragma once

#include <optional>
#include <span>
#include <vector>

#include "oracle/examine.h"
#include "oracle/result.h"

// What can be said of results that neither the reference nor an [expect] judges.
namespace cldelta::oracle {

/// The positions of such results.
std::vector<std::size_t> unjudged_among(std::span<const DeviceResult> results);

/// Holds each of them against the others. `seen` has the case as each result's device saw it.
void compare_unjudged(std::span<DeviceResult> results, std::span<const Examined* const> seen,
                      const std::optional<reference::Tolerance>& tolerance);

}  // namespace cldelta::oracle
