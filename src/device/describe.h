#pragma once

#include <string_view>

#include "device/device.h"
#include "launch/protocol.h"

namespace cldelta::device {

/// What a driver's own words say of a device. Its id, selector, place and usability are left open.
Device describe_device(const launch::DeviceReport& report);

/// Whether `text` holds `part`, in any letter case.
bool mentions(std::string_view text, std::string_view part);

}  // namespace cldelta::device
