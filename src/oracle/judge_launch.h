#pragma once

#include <optional>

#include "device/device.h"
#include "oracle/examine.h"
#include "oracle/result.h"

namespace cldelta::oracle {

/// Gives the result of a launch that ended well its verdict, by its buffers and its printed text:
/// against the reference or, beyond that, against the case's [expect].
void judge_launch(DeviceResult& result, const Examined& examined, const device::Device& device,
                  const std::optional<reference::Tolerance>& tolerance);

/// What a device's results would be judged by. The reference has run the case's launch.
Coverage coverage_of(const Examined& examined);

/// For a case whose [expect] and reference disagree: the result is `undecided`.
void note_contradiction(DeviceResult& result);

}  // namespace cldelta::oracle
