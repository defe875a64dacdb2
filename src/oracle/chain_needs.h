#pragma once

#include <optional>
#include <string>

#include "case/case.h"
#include "device/device.h"

namespace cldelta::oracle {

/// Why the device's tools must not be given the case, if it has tools and there is a reason.
std::optional<std::string> unmet_by_chain(const cases::Case& test, const device::Device& device);

}  // namespace cldelta::oracle
