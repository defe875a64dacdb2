#include "campaign/slices.h"

namespace cldelta::campaign {

Slices::Slices(std::optional<double> first, const process::Cancellation& cancellation,
               std::function<void()> on_stop)
    : cancellation_(cancellation), on_stop_(std::move(on_stop)), slice_end_(first) {}

double Slices::yield() {
  std::unique_lock lock(mutex_);
  if (!stopped_at_ && slice_end_ && clock_.seconds() >= *slice_end_) {
    stopped_at_ = clock_.seconds();
    on_stop_();
  }
  while (stopped_at_ && !cancellation_.is_cancelled())
    resumed_.wait_for(lock, std::chrono::milliseconds(100));
  return seconds_stopped_;
}

bool Slices::is_stopped() const {
  const std::scoped_lock lock(mutex_);
  return stopped_at_.has_value();
}

void Slices::resume(double slice) {
  const std::scoped_lock lock(mutex_);
  const double now = clock_.seconds();
  seconds_stopped_ += now - stopped_at_.value_or(now);
  stopped_at_.reset();
  slice_end_ = now + slice;
  resumed_.notify_all();
}

double Slices::seconds_worked() const {
  const std::scoped_lock lock(mutex_);
  return stopped_at_.value_or(clock_.seconds()) - seconds_stopped_;
}

}  // namespace cldelta::campaign
