#pragma once

#include <optional>
#include <string_view>

#include "device/device.h"
#include "family/stage.h"
#include "oracle/result.h"

// What the way in which a driver failed says of the stage, without another run.
namespace cldelta::bisect {

/// By its last words or its log, or else by the innermost frame that belongs to one stage.
std::optional<family::Stage> stage_by_words(const device::Device& device,
                                            const oracle::DeviceResult& result);

/// By the call of OpenCL, or the tool, that failed.
std::optional<family::Stage> stage_by_moment(const device::Device& device,
                                             const oracle::DeviceResult& result);

family::Stage stage_of_pass(const device::Device& device, std::string_view name,
                            bool is_of_back_end);

}  // namespace cldelta::bisect
