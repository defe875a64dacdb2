#include "campaign/failure_rates.h"

#include <algorithm>
#include <optional>

namespace cldelta::campaign {
namespace {

struct FailureCount {
  int tests = 0;
  int failures = 0;
  /// Starts from one pass, so that of two features that always fail the commoner is worse.
  double rate() const { return failures / (tests + 1.0); }
};

}  // namespace

FailureRates::FailureRates(Window window) : window_(std::move(window)) {
  for (std::uint32_t place = 0; place < window_.sets.size(); ++place)
    places_.emplace(window_.sets[place], place);
}

std::uint32_t FailureRates::place_of(const generator::Features& set) {
  const auto [known, is_new] = places_.try_emplace(set, window_.sets.size());
  if (is_new) window_.sets.push_back(set);
  return known->second;
}

void FailureRates::observe(const generator::Features& features, bool failed,
                           const std::vector<generator::Features>& sets) {
  std::vector<std::uint32_t> places;
  for (const generator::Feature& feature : features) places.push_back(place_of({feature}));
  for (const generator::Features& set : sets) places.push_back(place_of(set));
  std::sort(places.begin(), places.end());
  places.erase(std::unique(places.begin(), places.end()), places.end());
  constexpr std::size_t remembered = 3000;
  window_.tests.push_back({std::move(places), failed});
  if (window_.tests.size() > remembered) window_.tests.pop_front();
}

std::vector<generator::Features> FailureRates::worst() const {
  constexpr int fewest_failures = 4;
  // Avoiding a feature hides its other bugs, so one that mostly passes is avoided only while more
  // tests fail than can be spared, and never if most kernels have it.
  constexpr double mostly = 0.5;
  constexpr double often = 0.1;
  constexpr double share_to_spare = 0.015;

  std::vector<FailureCount> counts(window_.sets.size());
  const auto count = [&](const Test& test, int times) {
    for (const std::uint32_t set : test.sets) {
      counts[set].tests += times;
      counts[set].failures += times * test.failed;
    }
  };
  std::vector<const Test*> unexplained;
  for (const Test& test : window_.tests) {
    count(test, 1);
    unexplained.push_back(&test);
  }
  const auto most_tests_have = [&](const generator::Feature& feature) {
    const auto place = places_.find({feature});
    return place != places_.end() &&
           2 * static_cast<std::size_t>(counts[place->second].tests) > window_.tests.size();
  };
  std::vector<bool> is_widespread;
  for (const generator::Features& set : window_.sets)
    is_widespread.push_back(std::all_of(set.begin(), set.end(), most_tests_have));

  // Taking out the tests of the worst feature clears those that only kept it company.
  for (std::vector<generator::Features> found;;) {
    const auto failures = std::count_if(unexplained.begin(), unexplained.end(),
                                        [](const Test* test) { return test->failed; });
    const bool fails_too_often =
        failures > share_to_spare * unexplained.size() + 3 * fewest_failures;
    double highest_rate = fails_too_often ? often : mostly;
    std::optional<std::uint32_t> worst;
    // In the order of the features, so that a tie does not depend on which was seen first.
    for (const auto& [features, set] : places_) {
      const double rate = counts[set].rate();
      if (counts[set].failures < fewest_failures || rate < highest_rate ||
          (rate < mostly && is_widespread[set]))
        continue;
      highest_rate = rate;
      worst = set;
    }
    if (!worst) return found;
    found.push_back(window_.sets[*worst]);
    std::erase_if(unexplained, [&](const Test* test) {
      const bool is_explained = std::count(test->sets.begin(), test->sets.end(), *worst) > 0;
      if (is_explained) count(*test, -1);
      return is_explained;
    });
  }
}

}  // namespace cldelta::campaign
