#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace cldelta::reference {

/// The cores that the runs of one command share.
class Cores {
 public:
  /// `grain` is the least number of steps that is worth a thread: some milliseconds.
  explicit Cores(unsigned count, std::uint64_t grain = 2'000'000)
      : idle_(static_cast<int>(count)), grain_(grain) {}

  std::uint64_t grain() const { return grain_; }

  /// Holds up to `most` of those that are idle, and `least` even if none is, while it lives.
  class Lease {
   public:
    /// Of no Cores, it holds nothing.
    Lease(Cores* cores, int least, int most) : cores_(cores) {
      if (!cores) return;
      int idle = cores->idle_;
      do count_ = std::clamp(idle, least, most);
      while (!cores->idle_.compare_exchange_weak(idle, idle - count_));
    }
    ~Lease() {
      if (cores_) cores_->idle_ += count_;
    }
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;

    unsigned count() const { return count_; }

   private:
    Cores* cores_;
    int count_ = 0;
  };

 private:
  std::atomic<int> idle_;
  std::uint64_t grain_;
};

}  // namespace cldelta::reference
