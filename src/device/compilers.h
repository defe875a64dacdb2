#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "device/device.h"

// Devices that are chains of tools: the built-in ones, a user's own, and those that feed a driver.
namespace cldelta::device {

class Pool;

/// Whether it is "compiler:NAME[@VERSION]", or "compilers" for all that are installed.
bool selects_compilers(std::string_view selector);

/// Their devices, not yet probed, with the newest tools on the worker's PATH. Throws if there is no
/// such name, or a tool is missing.
std::vector<Device> built_in_compilers(Pool& pool, const Driver& setting,
                                       std::string_view selector);

/// The built-in chain "NAME[@VERSION]", as it is to feed that device. Throws likewise.
Chain built_in_producer(Pool& pool, const Device& consumer, std::string_view name);

/// A user's tools, named after their programs.
Chain chain_of(std::vector<launch::Words> tools);

/// A device that only runs the chain, not yet probed.
Device compiler_device(const Driver& setting, Chain chain);

/// Makes the device build by the chain, and run its output. Where spirv-val is installed, it has
/// the last word on each module.
void feed_with_spirv(Pool& pool, Device& consumer, Chain chain);

}  // namespace cldelta::device
