#pragma once

#include "device/device.h"
#include "launch/outcome.h"

namespace cldelta::device {

class Pool;

/// Runs a trivial kernel, or builds it where nothing runs, and sets `usable` or `problem`. The
/// kernel also tells which version of OpenCL C the compiler really takes by default.
void probe(Pool& pool, Device& device);

/// Whether the machine or the connection failed, and not the driver.
bool is_machines_trouble(const launch::Outcome& outcome);

}  // namespace cldelta::device
