#include "cli/guessed_launch.h"

namespace cldelta::cli {
namespace {

bool may_come_from_a_guess(const interop::Loaded& loaded, const reference::Fault& fault) {
  const bool is_in_the_source = fault.kind == reference::FaultKind::ill_formed ||
                                fault.kind == reference::FaultKind::recursion;
  const bool only_chose_the_kernel =
      loaded.assumptions.size() == 1 && loaded.assumptions.front().starts_with("--kernel");
  return !loaded.assumptions.empty() && !only_chose_the_kernel && !loaded.faults_under_any_guess &&
         !is_in_the_source;
}

}  // namespace

void allow_for_guesses(const interop::Loaded& loaded, oracle::CaseResult& result) {
  if (loaded.guessed_fault) oracle::excuse_kernel(result, *loaded.guessed_fault);
  if (result.fault && may_come_from_a_guess(loaded, *result.fault))
    oracle::excuse_kernel(
        result, result.fault->message + "\nthat may come from what was assumed; set those flags");
  result.notes.insert(result.notes.end(), loaded.notes.begin(), loaded.notes.end());
  if (!loaded.shortfall) return;
  result.notes.insert(result.notes.begin(), *loaded.shortfall);
  if (is_right(result.verdict)) result.verdict = oracle::Verdict::undecided;
  for (oracle::DeviceResult& device : result.devices)
    if (is_right(device.verdict)) {
      device.verdict = oracle::Verdict::undecided;
      device.message = "the kernel was not put to the test";
    }
}

}  // namespace cldelta::cli
