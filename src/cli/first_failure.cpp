#include "cli/first_failure.h"

#include <fmt/ranges.h>

#include "campaign/stopwatch.h"
#include "cli/common.h"
#include "report/verdicts.h"

namespace cldelta::cli {

std::vector<interop::Loaded> load_operand(const Arguments& arguments, Output& output) {
  std::vector<interop::Loaded> cases =
      interop::load_cases(arguments.operands().at(0), {}, launch_overrides(arguments));
  for (const interop::Loaded& loaded : cases) output.files().protect(loaded.test.files);
  return cases;
}

std::optional<reducer::Failure> first_failure(oracle::Oracle& oracle,
                                              std::span<const interop::Loaded> cases,
                                              std::span<const device::Device> devices,
                                              unsigned tries, const Output& output,
                                              double* seconds) {
  for (const interop::Loaded& loaded : cases) {
    if (!loaded.assumptions.empty())
      output.note(
          fmt::format("{}: assuming {}", loaded.test.name, fmt::join(loaded.assumptions, " ")));
    if (loaded.guessed_fault)
      throw std::runtime_error(fmt::format("{}: {}", loaded.test.name, *loaded.guessed_fault));
    const campaign::Stopwatch clock;
    std::optional<reducer::Failure> failure =
        reducer::pin_failure(oracle, loaded.test, devices, tries);
    if (seconds) *seconds = clock.seconds();
    if (failure) return failure;
  }
  return std::nullopt;
}

oracle::Verdict explain_lack_of_failure(oracle::Oracle& oracle, const cases::Case& test,
                                        std::span<const device::Device> devices,
                                        const Output& output) {
  const oracle::CaseResult result = oracle.check(test, devices);
  output.say(report::describe(test.name, result));
  return result.verdict;
}

void require_a_device(oracle::Verdict verdict) {
  if (verdict == oracle::Verdict::unsupported)
    throw std::runtime_error("no device could run it; `cldelta devices` lists those there are");
}

}  // namespace cldelta::cli
