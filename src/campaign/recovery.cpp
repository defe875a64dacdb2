#include "campaign/recovery.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cldelta::campaign {
namespace {

// With the default --timeout the first rest is 5 seconds. So the longest is about five minutes, ten
// minutes without a hang start the series again, and a dead GPU is given up after about an hour.
constexpr unsigned most_rest_doublings = 6;
constexpr double rests_to_forget = 120;
constexpr unsigned most_failed_controls = 16;

}  // namespace

Recovery::Recovery(double first_rest, const process::Cancellation& cancellation, Control control)
    : first_rest_(first_rest), cancellation_(cancellation), control_(std::move(control)) {}

void Recovery::begin_rest(Health& health) const {
  health.rests_until =
      clock_.seconds() + first_rest_ * std::exp2(std::min(health.doublings, most_rest_doublings));
}

void Recovery::note_hang(const oracle::Examined& examined, const device::Device& device,
                         const oracle::DeviceResult& result) {
  const std::scoped_lock lock(mutex_);
  Health& health = health_[device.id];
  hangs_.push_back({{examined, &device, result}, health.is_down});
  if (!std::exchange(health.is_down, true)) {
    const bool repeats =
        health.up_since && clock_.seconds() < *health.up_since + rests_to_forget * first_rest_;
    health.doublings = repeats ? health.doublings + 1 : 0;
  }
  begin_rest(health);
}

bool Recovery::await(const device::Device& device) {
  std::unique_lock lock(mutex_);
  Health& health = health_[device.id];
  while (health.is_down && health.failed_controls < most_failed_controls) {
    const bool must_wait = health.is_being_tried || clock_.seconds() < health.rests_until;
    health.is_being_tried |= !must_wait;
    lock.unlock();
    if (must_wait) {
      process::sleep_unless_cancelled(as_milliseconds(std::min(first_rest_, 0.1)), &cancellation_);
      lock.lock();
      continue;
    }
    bool works = false;
    try {
      works = control_(device);
    } catch (const std::runtime_error&) {
      // No worker could be started, or the run is over; the next wait tells which.
    }
    lock.lock();
    health.is_being_tried = false;
    if (!works) {
      ++health.failed_controls;
      ++health.doublings;
      begin_rest(health);
    } else if (clock_.seconds() >= health.rests_until) {
      health = {.doublings = health.doublings, .up_since = clock_.seconds()};
    }
  }
  return !health.is_down;
}

std::vector<GpuHang> Recovery::take_hangs() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(hangs_, {});
}

double Recovery::rest_left(const device::Device& device) const {
  const std::scoped_lock lock(mutex_);
  const auto health = health_.find(device.id);
  return health == health_.end() ? 0 : std::max(health->second.rests_until - clock_.seconds(), 0.0);
}

}  // namespace cldelta::campaign
