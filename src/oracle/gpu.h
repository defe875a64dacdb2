#pragma once

#include "device/device.h"

namespace cldelta::oracle {

struct Examined;
struct DeviceResult;

/// Whether a kernel that never ends would cost the device, and not only a worker. Every precaution
/// against hangs goes by this.
inline bool hang_is_costly(const device::Device& device) {
  return device.type == device::Type::gpu;
}

/// Takes charge of such devices for an oracle, which then never repeats a launch that hung one.
/// Both members are called in any thread.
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
