#pragma once

#include <string>

#include "device/device.h"

// A chain of tools answers no query, so it is asked by what it builds.
namespace cldelta::device {

class Pool;

/// Whether the program starts, where the device's worker runs.
bool is_installed(Pool& pool, const Device& device, const std::string& program);

/// Finds the version, language versions and features of the device's chain. With a driver, the
/// device keeps those that both have. Sets `problem` if a tool is missing.
void probe_chain(Pool& pool, Device& device);

}  // namespace cldelta::device
