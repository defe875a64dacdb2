#include "reducer/deadline.h"

#include "process/cancellation.h"

namespace cldelta::reducer {

Deadline::Deadline(const Settings& settings) : cancellation_(settings.cancellation) {
  if (settings.budget) end_ = std::chrono::steady_clock::now() + *settings.budget;
}

void Deadline::check() const {
  if (cancellation_ && cancellation_->is_cancelled()) throw process::Cancelled();
  if (end_ && std::chrono::steady_clock::now() >= *end_) throw OutOfTime();
}

}  // namespace cldelta::reducer
