#include "oracle/beyond.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>

#include "lang/build_options.h"
#include "oracle/compare.h"
#include "oracle/device_launch.h"
#include "oracle/oracle.h"

namespace cldelta::oracle {
namespace {

const std::string no_optimization = "-cl-opt-disable";

std::string describe_comparison(const Comparison& comparison) {
  const Coverage& coverage = comparison.coverage;
  if (comparison.differing == 1) return comparison.first;
  const std::uint64_t ulp = coverage.largest_ulp_error.value_or(0);
  return fmt::format("{}\n{} outputs differ{}", comparison.first, comparison.differing,
                     ulp ? fmt::format(", by up to {} ulp", ulp) : "");
}

bool is_graver(const Comparison& a, const Comparison& b) {
  return std::pair(a.differing > 0, a.coverage.largest_ulp_error) >
         std::pair(b.differing > 0, b.coverage.largest_ulp_error);
}

}  // namespace

std::vector<std::size_t> unjudged_among(std::span<const DeviceResult> results) {
  std::vector<std::size_t> unjudged;
  for (std::size_t i = 0; i < results.size(); ++i)
    if (results[i].obstacle == Obstacle::unjudged) unjudged.push_back(i);
  return unjudged;
}

void compare_unjudged(std::span<DeviceResult> results, std::span<const Examined* const> seen,
                      const std::optional<reference::Tolerance>& tolerance) {
  const std::vector<std::size_t> unjudged = unjudged_among(results);
  for (const std::size_t i : unjudged) {
    DeviceResult& result = results[i];
    std::optional<Comparison> gravest;
    for (const std::size_t other : unjudged) {
      if (other == i) continue;
      Comparison comparison = compare(seen[i]->test, result, results[other], tolerance);
      if (!gravest || is_graver(comparison, *gravest)) gravest = std::move(comparison);
    }
    if (!gravest) continue;
    result.coverage = gravest->coverage;
    if (gravest->differing > 0) {
      result.message = "devices differ\n" + describe_comparison(*gravest);
      continue;
    }
    result.obstacle.reset();
    result.verdict = gravest->tolerated > 0 ? Verdict::permitted : Verdict::ok;
    result.message = gravest->tolerated > 0 ? "within --tolerance of the other devices"
                                            : "equal to the other devices";
  }
}

/// The two builds share a front end and a library, and a driver may ignore the option. So their
/// agreement is told, and is no pass.
void Oracle::compare_with_itself(const Examined& examined, const device::Device& device,
                                 DeviceResult& result) {
  if (lang::parse_build_options(device.options).opt_disable) return;
  std::vector<std::string> words = lang::split_options(options_for_pool(examined.test, device));
  const bool was_optimized = std::erase(words, no_optimization) == 0;
  if (was_optimized) words.push_back(no_optimization);
  Examined other = examined;
  other.test.options = device::with_own_options(device, boost::join(words, " "));
  const std::string build =
      fmt::format("build {} {}", was_optimized ? "with" : "without", no_optimization);

  DeviceResult again = run(other, device);
  if (again.obstacle != Obstacle::unjudged) {
    result.message += fmt::format("\nits {} gave nothing to compare with: {}", build,
                                  again.message.substr(0, again.message.find('\n')));
    return;
  }
  again.device = "its " + build;
  const Comparison comparison = compare(examined.test, result, again, settings().tolerance);
  result.coverage = comparison.coverage;
  result.coverage->judged = result.coverage->judged_lines = 0;
  if (comparison.differing > 0)
    result.message =
        fmt::format("differs from its own {}\n{}", build, describe_comparison(comparison));
  else
    result.message = fmt::format(
        "{} its own {}, and nothing else can judge it\n"
        "add an [expect] table, or another device to compare with",
        comparison.tolerated > 0 ? "within --tolerance of" : "equal to", build);
}

}  // namespace cldelta::oracle
