#pragma once

#include <map>
#include <string>

#include "campaign/journal.h"
#include "campaign/recovery.h"

namespace cldelta::campaign {

/// Turns the hangs of GPUs into findings, without running anything again.
class Hangs {
 public:
  explicit Hangs(Journal& journal) : journal_(journal) {}

  void enter(const GpuHang& hang);
  /// Whether a finding of the campaign has hung the device.
  bool has_hung(const device::Device& device);

 private:
  Journal& journal_;
  std::map<std::string, std::string> latest_;  ///< By device, the entry of its last hang.
};

}  // namespace cldelta::campaign
