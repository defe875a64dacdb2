#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "campaign/stopwatch.h"
#include "oracle/gpu.h"
#include "process/cancellation.h"
#include "reducer/failure.h"

namespace cldelta::campaign {

struct GpuHang {
  reducer::Failure failure;
  /// The GPU had not yet recovered from another, so this kernel may only have waited for that one.
  bool is_aftermath = false;
};

/// Collects the hangs of a campaign's GPUs, whichever job met them. After one, it keeps all work
/// from that GPU until it has rested and has run a control kernel. It never resets a device.
/// Every member is safe in any thread, and times are in seconds.
class Recovery final : public oracle::HangWatcher {
 public:
  using Control = std::function<bool(const device::Device&)>;

  /// The rest doubles with each hang that soon follows another, and each control that fails.
  Recovery(double first_rest, const process::Cancellation& cancellation, Control control);

  void note_hang(const oracle::Examined& examined, const device::Device& device,
                 const oracle::DeviceResult& result) override;
  bool await(const device::Device& device) override;

  /// Those since the last call, in order.
  std::vector<GpuHang> take_hangs();
  double rest_left(const device::Device& device) const;

 private:
  struct Health {
    bool is_down = false;
    bool is_being_tried = false;
    unsigned doublings = 0;
    unsigned failed_controls = 0;
    double rests_until = 0;
    std::optional<double> up_since;  ///< Unset until it has recovered once.
  };
  void begin_rest(Health& health) const;

  const double first_rest_;
  const process::Cancellation& cancellation_;
  const Control control_;
  const Stopwatch clock_{};
  mutable std::mutex mutex_;  ///< Guards all below.
  std::map<std::string, Health> health_;
  std::vector<GpuHang> hangs_;
};

}  // namespace cldelta::campaign
