#pragma once

#include <optional>
#include <string>

#include "case/case.h"
#include "device/pool.h"

// The specification lets a device put any work-items in a sub-group. The reference takes those that
// follow each other, and a probe kernel shows whether the device does too.
namespace cldelta::oracle {

/// A kernel with the case's options and required size, on groups of the sizes that the case has.
device::Request sub_group_probe(const cases::Case& test, const device::Device& device);

/// Why the outcome of that request does not show the layout; nothing if it does.
std::optional<std::string> read_sub_group_probe(const launch::Outcome& outcome);

}  // namespace cldelta::oracle
