#include "reducer/failure.h"

#include <algorithm>

#include "process/cancellation.h"

namespace cldelta::reducer {
namespace {

using oracle::Verdict;

constexpr unsigned most_looks = 10;

/// A device whose results differ from those of the one at `failing`, and are not known to be wrong.
const device::Device* witness_for(const cases::Case& test, const oracle::CaseResult& checked,
                                  std::size_t failing, std::span<const device::Device> devices) {
  const oracle::DeviceResult& result = checked.devices[failing];
  if (checked.reference == reference::Status::ran || !result.outcome.ok()) return nullptr;
  for (std::size_t at = 0; at < devices.size(); ++at) {
    const oracle::DeviceResult& other = checked.devices[at];
    if (other.outcome.ok() && !oracle::blames_device(other.verdict) &&
        oracle::compare_results(test, result, other))
      return &devices[at];
  }
  return nullptr;
}

Failure kernels_own_failure(oracle::Oracle& oracle, const cases::Case& test,
                            const oracle::CaseResult& checked,
                            std::span<const device::Device> devices) {
  reference::Settings settings = oracle.reference_settings();
  settings.cancellation = process::caught_interrupt();
  Failure failure{.examined = oracle::examine(test, settings),
                  .result = {.verdict = checked.verdict}};
  // It may be invalid only as some device's target sees it.
  for (std::size_t at = 0; at < devices.size() && checked.fault && !failure.examined.run.fault;
       ++at)
    if (checked.devices[at].verdict == Verdict::invalid)
      failure.examined = oracle.examine(test, devices[at], settings);
  if (checked.fault) failure.result.signature = oracle::signature_of(checked.fault->kind);
  failure.result.message = checked.fault ? checked.fault->message : failure.examined.run.reason;
  return failure;
}

}  // namespace

std::optional<Failure> pin_failure(oracle::Oracle& oracle, const cases::Case& test,
                                   std::span<const device::Device> devices, unsigned tries) {
  oracle::CaseResult checked = oracle.check(test, devices);
  while (--tries > 0 && checked.verdict < Verdict::permitted && !devices.empty())
    checked = oracle.check(test, devices);
  if (checked.verdict < Verdict::permitted) return std::nullopt;

  const auto gravest = std::find_if(
      checked.devices.begin(), checked.devices.end(),
      [&](const oracle::DeviceResult& result) { return result.verdict == checked.verdict; });
  if (checked.verdict == Verdict::invalid || gravest == checked.devices.end())
    return kernels_own_failure(oracle, test, checked, devices);

  const auto at = static_cast<std::size_t>(gravest - checked.devices.begin());
  const device::Device* witness = witness_for(test, checked, at, devices);
  for (oracle::DeviceResult& result : checked.devices) result.results = {};  // They may be large.
  Failure failure{
      .examined = oracle.examine(test, devices[at], {.step_limit = oracle.settings().step_limit}),
      .device = &devices[at],
      .result = *gravest,
      .witness = witness};
  // Devices were compared to reach that result. One that fails only at times is undecided there
  // too.
  for (unsigned run = 0;
       checked.verdict == Verdict::undecided && !failure.witness && run < most_looks; ++run) {
    oracle::DeviceResult alone = oracle.run(failure.examined, devices[at]);
    if (alone.verdict < Verdict::undecided) continue;
    failure.result = std::move(alone);
    break;
  }
  return failure;
}

}  // namespace cldelta::reducer
