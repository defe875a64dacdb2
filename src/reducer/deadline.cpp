#include "reducer/deadline.h"

#include "process/cancellation.h"

namespace cldelta::reducer {

Deadline::Deadline(const Settings& settings)
    : cancellation_(settings.cancellation),
      yield_(settings.yield ? settings.yield : [] { return std::chrono::milliseconds(); }) {
  const std::chrono::milliseconds yielded = yield_();
  if (settings.budget) end_ = std::chrono::steady_clock::now() - yielded + *settings.budget;
}

void Deadline::check() const {
  const std::chrono::milliseconds yielded = yield_();
  if (cancellation_ && cancellation_->is_cancelled()) throw process::Cancelled();
  if (end_ && std::chrono::steady_clock::now() - yielded >= *end_) throw OutOfTime();
}

}  // namespace cldelta::reducer
