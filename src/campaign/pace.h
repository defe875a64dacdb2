#pragma once

#include <chrono>
#include <cstddef>

#include "campaign/batch.h"

namespace cldelta::campaign {

/// Learns what a test costs on one device, and from that how to shape its batches.
class Pace {
 public:
  /// Running means, which start from a guess.
  struct Costs {
    double seconds_per_test = 0.5;
    double seconds_per_input = 0.02;  ///< For each but a kernel's first.
    double build_failure_rate = 0;
  };

  Pace() = default;
  explicit Pace(Costs costs) : costs_(costs) {}
  const Costs& costs() const { return costs_; }

  /// `seconds` are those of the whole batch.
  void observe(const BatchResult& result, double seconds);

  /// How many kernels to put in a batch that should take about that long.
  std::size_t kernels_in(double seconds) const;
  /// How many inputs each kernel gets. Most drivers launch a built kernel for next to nothing, but
  /// some compile it anew each time.
  unsigned inputs() const;
  /// After this, a kernel is set aside as a possible hang.
  std::chrono::milliseconds timeout() const;
  /// Whether the launches of a test cost as much as many tests do.
  bool is_slow(const Test& test) const;

 private:
  Costs costs_;
};

}  // namespace cldelta::campaign
