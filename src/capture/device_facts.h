#pragma once

#include <optional>
#include <vector>

#include "capture/dispatch.h"
#include "capture/records.h"

// What the layer asks of the program's device.
namespace cldelta::capture {

DeviceFacts facts_of(cl_device_id device);

/// None if the device has no sub-groups, or does not tell how it forms them.
std::optional<launch::SubGroups> sub_groups_of(cl_kernel kernel, cl_device_id device,
                                               const std::vector<std::uint64_t>& local);

/// Builds and runs it, and returns its buffer; nothing if that fails.
launch::Bytes run_probe(const Probe& probe, cl_command_queue queue, cl_device_id device);

}  // namespace cldelta::capture
