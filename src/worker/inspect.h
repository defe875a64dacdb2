#pragma once

#include "launch/protocol.h"
#include "worker/opencl.h"

namespace cldelta::worker {

/// The devices of every platform, in order. Throws ApiError if there is no platform.
std::vector<cl_device_id> find_devices();

launch::DeviceReport inspect(cl_device_id device);

/// Fills in what the device says of the kernel: its limits, and its sub-groups at that local size.
void inspect(cl_kernel kernel, cl_device_id device, const std::vector<std::uint64_t>& local,
             launch::Outcome& outcome);

}  // namespace cldelta::worker
