#pragma once

#include "device/device.h"
#include "launch/protocol.h"

namespace cldelta::device {

/// What a driver's own words say of a device. Its id, selector, place and usability are left open.
Device describe_device(const launch::DeviceReport& report);

}  // namespace cldelta::device
