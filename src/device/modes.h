#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "device/device.h"

// A mode is a setting under which a driver compiles other code for the same CPU: see family::Mode.
// A device in a mode is a device of its own, with the id and the selector "pocl+avx2".
namespace cldelta::device {

class Pool;

struct ModeSelector {
  std::string device;
  std::string mode;  ///< Empty unless the selector ends in '+' and the name of some family's mode.
};
ModeSelector split_off_mode(const std::string& selector);

/// The device in each mode that its driver's version has, that its CPU can run, and that differs
/// from the default. They are not yet probed.
std::vector<Device> in_every_mode(Pool& pool, const Device& device);

/// As that, for one mode, which may also be the default. Throws, with the reason, if there is none.
Device in_mode(Pool& pool, const Device& device, std::string_view mode);

/// Whether two devices are one, and differ at most in their environment and options.
bool differ_only_in_settings(const Device& a, const Device& b);

/// Whether two devices are one under two versions of its driver or its tools, in the same mode.
bool differ_in_version(const Device& a, const Device& b);

}  // namespace cldelta::device
