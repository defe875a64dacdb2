#include "cli/large_launches.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/common.h"
#include "oracle/large_launch.h"

namespace cldelta::cli {

Flag sample_flag() {
  return {
      "sample", "N",
      "judge only some work-groups of a launch that would take more steps (default: 4000000000, "
      "or never with --step-limit)"};
}

LargeLaunches::LargeLaunches(const Arguments& arguments, Progress& progress)
    : cores_(jobs_given(arguments)), progress_(progress), settings_{.cores = &cores_} {
  const std::optional<std::uint64_t> limit = arguments.number("step-limit", 1);
  const std::optional<std::uint64_t> sample = arguments.number("sample", 1);
  settings_.step_limit = limit.value_or(std::max(settings_.step_limit, sample.value_or(0)));
  if (sample || !limit)
    settings_.sample_past = std::min(sample.value_or(UINT64_MAX), settings_.step_limit);
}

oracle::CaseResult LargeLaunches::check(oracle::Oracle& oracle, const interop::Loaded& loaded,
                                        std::span<const device::Device> devices) {
  reference::Settings settings = settings_;
  settings.on_progress = [&](reference::Share done) {
    progress_.set_detail(
        done.groups >= done.of
            ? ""
            : fmt::format("the reference has run {} of {} work-groups", done.groups, done.of));
  };
  oracle::CaseResult result =
      oracle::check_large_launch(oracle, loaded.test, devices, loaded.recording, settings);
  progress_.set_detail("");
  return result;
}

}  // namespace cldelta::cli
