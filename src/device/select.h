#pragma once

#include <optional>
#include <string>
#include <vector>

#include "device/device.h"

namespace cldelta::device {

class Pool;

/// The values of --device and --device-file. With neither, every registered driver's devices.
struct Selection {
  std::vector<std::string> selectors;
  std::string file;
  bool with_modes = false;  ///< --variants: each device in all of its modes too; see modes.h.
};

/// The usable devices that a selection names, each once, in its order; none for "none". Throws,
/// with the cure, if a selector matches no usable device or the machine has none.
std::vector<Device> select_devices(Pool& pool, const Selection& selection);

/// As select_devices, with the unusable ones too, and no complaint about a machine that has none.
std::vector<Device> list_devices(Pool& pool, const Selection& selection);

/// Oclgrind as a checker, if it is installed here: it looks for data races, uninitialized values
/// and bad accesses, and what it finds is in each launch's `diagnostics`. Build for it with
/// -cl-opt-disable, which its `options` hold.
std::optional<Device> find_oclgrind_checker(Pool& pool);

}  // namespace cldelta::device
