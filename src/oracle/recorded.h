#pragma once

#include <span>
#include <string>
#include <string_view>

#include "case/recording.h"
#include "oracle/state.h"

// Judging what a device returned to a captured program.
namespace cldelta::oracle {

/// The case as the recorded device saw it.
View recorded_view(const cases::Case& test, const cases::Recording& recording);

/// The recording must have results, and `examined` be of its view.
DeviceResult judge_recording(const Examined& examined, const cases::Recording& recording,
                             const reference::Settings& asked);

/// Where the recording alone leaves a doubt, the same results from a worker settle it.
void settle_by_replay(DeviceResult& recorded, const cases::Recording& recording,
                      const cases::Case& test, const device::Device& device,
                      const DeviceResult& replayed);

std::string describe(const cases::Recording& recording);

}  // namespace cldelta::oracle
