#include "cli/capture_check.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "interop/load.h"
#include "process/cancellation.h"
#include "report/verdicts.h"

namespace cldelta::cli {
namespace {

using oracle::Verdict;

/// Ctrl-C is for the program while that runs, so this sets no handler.
device::PoolSettings replay_pool_settings() { return {.jobs = 1}; }

/// Trouble with one case must not end the program.
oracle::CaseResult unjudged(const std::string& why) { return {.notes = {why}}; }

bool is_worth_replaying(const oracle::CaseResult& result) {
  return result.devices.empty() || result.devices.back().withheld ||
         blames_device(result.devices.back().verdict);
}

std::string counted(std::uint64_t launches) {
  return fmt::format("{} launch{}", launches, launches == 1 ? "" : "es");
}

}  // namespace

CaptureCheck::CaptureCheck(const Arguments& arguments, const Output& output)
    : output_(output),
      selection_(device_selection(arguments)),
      keeps_all_(arguments.has("limit") || arguments.has("launch")),
      pool_(replay_pool_settings()),
      oracle_(pool_, oracle_settings(arguments)),
      launches_(arguments, progress_) {}

bool CaptureCheck::judge(const interop::CapturedCase& saved) {
  oracle::CaseResult result;
  try {
    const interop::Loaded loaded = interop::load_cases(saved.file).front();
    result = launches_.check(oracle_, loaded, {});
    passed_by_sample_ += result.sample && is_right(result.verdict);
  } catch (const std::runtime_error& error) {
    result = unjudged(error.what());
  }
  if (++cases_of_kernel_[{saved.kernel, result.verdict}] >
          interop::CaptureSettings().cases_per_kernel &&
      !keeps_all_) {
    ++dropped_[result.verdict];
    return false;
  }
  for (oracle::DeviceResult& device : result.devices) device.results = {};
  judged_[saved.file] = {saved, std::move(result)};
  return true;
}

void CaptureCheck::replay(Judged& judged) try {
  if (!devices_) devices_ = device::list_devices(pool_, selection_);
  const interop::Loaded loaded = interop::load_cases(judged.saved.file).front();
  const auto device = std::ranges::find_if(*devices_, [&](const device::Device& candidate) {
    return candidate.usable && loaded.recording &&
           oracle::is_recorded_device(candidate, *loaded.recording);
  });
  if (device == devices_->end()) return;
  judged.result = launches_.check(oracle_, loaded, {&*device, 1});
  if (blames_device(judged.result.devices.front().verdict)) judged.selector = device->selector;
  for (oracle::DeviceResult& result : judged.result.devices) result.results = {};
} catch (const process::Cancelled&) {
  throw;
} catch (const std::runtime_error& error) {
  judged.result.notes.push_back(fmt::format("it could not be run again: {}", error.what()));
}

std::string CaptureCheck::conclusion(const interop::Capture& capture,
                                     const Judged* first_wrong) const {
  std::map<Verdict, std::uint64_t> launches = dropped_;
  std::set<std::string> faults;
  const Judged* failed_build = nullptr;
  std::string text;
  for (const auto& [file, judged] : judged_) {
    const oracle::CaseResult& result = judged.result;
    if (judged.saved.launch) ++launches[result.verdict];
    if (!judged.saved.launch && blames_device(result.verdict) && !failed_build)
      failed_build = &judged;
    if (result.fault)
      faults.insert(fmt::format("{} ({})", judged.saved.launch ? judged.saved.kernel : file,
                                name_of(result.fault->kind)));
  }
  std::vector<std::string> counts;
  std::uint64_t right = 0, all = capture.repeats;
  for (const auto& [verdict, count] : launches) {
    counts.insert(counts.begin(), fmt::format("{} {}", count, name_of(verdict)));
    right += is_right(verdict) ? count : 0;
    all += count;
  }
  if (all < capture.launches)
    counts.push_back(fmt::format("{} not judged", capture.launches - all));
  if (capture.repeats) counts.push_back(fmt::format("{} repeated", capture.repeats));
  if (!counts.empty())
    text += fmt::format("{}: {}\n", counted(capture.launches), fmt::join(counts, ", "));
  if (passed_by_sample_)
    text +=
        fmt::format("{} passed on only a sample of the work-groups\n", counted(passed_by_sample_));
  if (!faults.empty())
    text += fmt::format("faults of the program's own kernels: {}\n", fmt::join(faults, ", "));
  const Judged* const failure = first_wrong ? first_wrong : failed_build;
  if (!failure)
    return text + (right == 0 && faults.empty() ? "no launch could be judged"
                                                : "no launch was found wrong through the driver");
  const std::string& file = failure->saved.file;
  if (!failure->selector.empty())
    text += fmt::format("to reduce it: cldelta reduce {} --device {} -o bug\n", file,
                        failure->selector);
  return text + (first_wrong ? fmt::format("launch {} is the first wrong one: {}",
                                           failure->saved.launch, file)
                             : "the driver fails to build " + file);
}

void CaptureCheck::finish(const interop::Capture& capture, report::Json& document) {
  report::Listing listing;
  const Judged* first_wrong = nullptr;
  for (std::size_t index = 0; const interop::CapturedCase& saved : capture.cases) {
    Judged& judged =
        judged_.try_emplace(saved.file, Judged{saved, unjudged("nothing came back from it")})
            .first->second;
    if (is_worth_replaying(judged.result)) replay(judged);
    oracle::CaseResult& result = judged.result;
    if (saved.refusal && is_right(result.verdict)) {
      result = unjudged(fmt::format(
          "it failed to build in the program: {}\nit builds in a worker, with its includes pasted "
          "in and no -I",
          *saved.refusal));
    }
    if (!is_right(result.verdict)) output_.note(listing.add(saved.file, result));
    document["cases"][index++].update(report::to_json(saved.file, result));
    if (saved.launch && blames_device(result.verdict) &&
        (!first_wrong || saved.launch < first_wrong->saved.launch))
      first_wrong = &judged;
  }
  if (first_wrong) document["first_wrong_launch"] = first_wrong->saved.launch;
  output_.note(conclusion(capture, first_wrong));
}

}  // namespace cldelta::cli
