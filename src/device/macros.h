#pragma once

#include <optional>
#include <string>
#include <vector>

#include "device/device.h"

namespace cldelta::device {

class Pool;

/// Those of `names` that the device's compiler defines under `options`, as NAME=VALUE, ready for
/// lang::Target::macros. Costs one build. Nothing if the device fails at it.
std::optional<std::vector<std::string>> probe_macros(Pool& pool, const Device& device,
                                                     const std::vector<std::string>& names,
                                                     const std::string& options = {});

}  // namespace cldelta::device
