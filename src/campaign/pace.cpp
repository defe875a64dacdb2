#include "campaign/pace.h"

#include <algorithm>
#include <cmath>

namespace cldelta::campaign {
namespace {

/// Moves a running mean towards that of a batch, the further the more samples it has.
void blend(double& mean, double total, double samples) {
  if (samples > 0) mean += (total / samples - mean) * samples / (samples + 12);
}

}  // namespace

void Pace::observe(const BatchResult& result, double seconds) {
  // What the reference spends on an input, which no launch shows.
  constexpr double judging_seconds = 0.0007;
  double inputs = 0;
  double input_seconds = 0;
  for (const Test& test : result.tests) {
    const bool failed_build =
        !test.result.outcome.ok() && test.result.outcome.phase == launch::Phase::build;
    costs_.build_failure_rate += (failed_build - costs_.build_failure_rate) / 40;
    if (!test.result.outcome.ok()) continue;
    for (std::size_t input = 1; input < test.launch_seconds.size(); ++input, ++inputs)
      input_seconds += test.launch_seconds[input] + judging_seconds;
  }
  blend(costs_.seconds_per_test, seconds, static_cast<double>(result.tests.size()));
  blend(costs_.seconds_per_input, input_seconds, inputs);
}

std::size_t Pace::kernels_in(double seconds) const {
  // A build that fails is split in halves, which stops paying when one in a few kernels fails.
  constexpr double most_to_a_build = 48;
  const double kernels = std::min({most_to_a_build, seconds / costs_.seconds_per_test,
                                   0.5 / std::max(costs_.build_failure_rate, 1e-3)});
  return std::max<std::size_t>(std::lround(kernels), 1);
}

unsigned Pace::inputs() const {
  constexpr double share_for_further_inputs = 0.1;
  constexpr double most_inputs = 8;
  return static_cast<unsigned>(
      std::min(1 + share_for_further_inputs * costs_.seconds_per_test / costs_.seconds_per_input,
               most_inputs));
}

std::chrono::milliseconds Pace::timeout() const {
  return std::chrono::milliseconds(
      std::lround(1e3 * std::clamp(25 * costs_.seconds_per_test, 3.0, 10.0)));
}

bool Pace::is_slow(const Test& test) const {
  return !test.launch_seconds.empty() &&
         test.launch_seconds.front() > std::max(6 * costs_.seconds_per_test, 0.25);
}

}  // namespace cldelta::campaign
