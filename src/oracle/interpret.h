#pragma once

#include <optional>

#include "device/device.h"
#include "oracle/examine.h"
#include "oracle/result.h"

namespace cldelta::oracle {

/// The verdict on one outcome: the build's if that failed or nothing was launched, else the
/// launch's. A timeout is taken for a hang. `prefix` is the one that the case's names had.
/// `asked` gives the user's tolerance, and the cancellation of any further run of the reference.
DeviceResult interpret(const Examined& examined, const device::Device& device,
                       launch::Outcome outcome, const std::string& prefix = {},
                       const reference::Settings& asked = {});

/// Turns a result into `undecided`, keeping what happened and adding why nobody is blamed.
void withhold_blame(DeviceResult& result, const std::string& why);

/// Judges the results that `result` holds, where no limit of the device can excuse them.
void judge_results(DeviceResult& result, const Examined& examined, const device::Device& device,
                   const reference::Settings& asked);

}  // namespace cldelta::oracle
