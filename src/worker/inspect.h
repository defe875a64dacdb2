#pragma once

#include "launch/protocol.h"
#include "worker/opencl.h"

namespace cldelta::worker {

/// The devices of every platform, in order. Throws ApiError if there is no platform.
std::vector<cl_device_id> find_devices();

launch::DeviceReport inspect(cl_device_id device);

}  // namespace cldelta::worker
