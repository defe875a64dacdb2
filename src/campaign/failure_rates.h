#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "generator/features.h"

namespace cldelta::campaign {

/// Learns which features fail, or take too long, on one device. A finding shows the features of a
/// bug only after its reduction, and only those of one case; this sees all of them, and at once.
class FailureRates {
 public:
  struct Test {
    std::vector<std::uint32_t> sets;  ///< Those that it had, as places in `Window::sets`.
    bool failed = false;
    bool operator==(const Test&) const = default;
  };
  /// All that has been learned.
  struct Window {
    std::vector<generator::Features> sets;  ///< What a rate is kept for: mostly single features.
    std::deque<Test> tests;                 ///< The latest, oldest first.
    bool operator==(const Window&) const = default;
  };

  FailureRates() = default;
  explicit FailureRates(Window window);
  const Window& window() const { return window_; }

  /// Each of `sets` is some of the features, to be judged together too.
  void observe(const generator::Features& features, bool failed,
               const std::vector<generator::Features>& sets = {});

  /// Features, or sets of them, that account for several recent failures and fail in most
  /// kernels that have them; or in many, if the device fails often. Old tests are forgotten, so
  /// such a feature is tried again in time.
  std::vector<generator::Features> worst() const;

 private:
  std::uint32_t place_of(const generator::Features& set);

  Window window_;
  std::map<generator::Features, std::uint32_t> places_;
};

}  // namespace cldelta::campaign
