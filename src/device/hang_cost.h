#pragma once

#include "device/device.h"

namespace cldelta::device {

/// Whether a kernel that never ends would cost the device, and not only a worker. Every precaution
/// against hangs goes by this.
inline bool hang_is_costly(const Device& device) { return device.type == Type::gpu; }

}  // namespace cldelta::device
