#pragma once

#include <optional>
#include <string>

#include "case/case.h"
#include "device/device.h"
#include "launch/outcome.h"

// What a device need not be able to do. Each function names the limit, for the user.
namespace cldelta::oracle {

/// What the case needs and the device says it lacks, so that there is no point in trying.
std::optional<std::string> unmet_need(const cases::Case& test, const device::Device& device);

/// A limit that can account for a build or launch that failed.
std::optional<std::string> excuse(const cases::Case& test, const device::Device& device,
                                  const launch::Outcome& failed);

}  // namespace cldelta::oracle
