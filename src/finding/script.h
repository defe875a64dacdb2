#pragma once

#include <string>
#include <string_view>

#include "device/device.h"
#include "finding/finding.h"

namespace cldelta::finding {

/// repro.sh: runs the device's tools on reduced.cl, and then repro.c if the finding has one. It
/// exits 1 when the bug shows, 0 when it does not, and 2 when something is missing.
std::string script_for(const Finding& finding, const device::Device& device);

/// Whether a file that begins so is such a script.
bool is_script(std::string_view beginning);

}  // namespace cldelta::finding
