#pragma once

#include "device/hang_cost.h"

namespace cldelta::oracle {

struct Examined;
struct DeviceResult;

/// Takes charge of the devices whose hangs are costly. An oracle then never repeats a launch that
/// hung one. Both members are called in any thread.
class HangWatcher {
 public:
  virtual ~HangWatcher() = default;

  /// The case has timed out on the device, and its worker is gone.
  virtual void note_hang(const Examined& examined, const device::Device& device,
                         const DeviceResult& result) = 0;
  /// Blocks until the device may have more work. False if it never may.
  virtual bool await(const device::Device& device) = 0;
};

}  // namespace cldelta::oracle
