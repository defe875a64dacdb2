#pragma once

#include <string>

#include "device/select.h"
#include "support/paths.h"

namespace cldelta::simulated {

/// For --device.
inline std::string selector() {
  return "icd:" + tests::binary_path("lib/libsimulated.so").string();
}

/// A simulated device with these faults, listed as for CLDELTA_SIMULATED_FAULTS.
inline device::Device with_faults(device::Device simulated, const std::string& faults) {
  simulated.driver.environment.push_back("CLDELTA_SIMULATED_FAULTS=" + faults);
  return simulated;
}

inline device::Device find_device(device::Pool& pool, const std::string& faults) {
  return with_faults(device::select_devices(pool, {{selector()}}).at(0), faults);
}

/// One that wraps PoCL, so that a miscompiled loop really runs for ever.
inline device::Device find_device_on_pocl(device::Pool& pool, const std::string& faults) {
  device::Device simulated = device::select_devices(pool, {{"pocl"}}).at(0);
  simulated.driver.environment.push_back("CLDELTA_SIMULATED_DRIVER=" + simulated.driver.library);
  simulated.driver.library = tests::binary_path("lib/libsimulated.so");
  simulated.simulated = true;
  return with_faults(std::move(simulated), faults);
}

}  // namespace cldelta::simulated
