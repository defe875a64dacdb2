#include "oracle/large_launch.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "case/data.h"
#include "reference/values/float_format.h"

namespace cldelta::oracle {
namespace {

/// A few minutes on one core, at the usual budget.
constexpr std::uint64_t budgets_for_blame = 16;

/// Not in ULP, which are many wherever a sum cancels.
double distance_between(lang::Scalar type, std::uint64_t a, std::uint64_t b) {
  constexpr double far = std::numeric_limits<double>::infinity();
  if (a == b || (cases::is_nan(type, a) && cases::is_nan(type, b))) return 0;
  if (!is_float(type)) return far;
  const reference::values::Format& format = reference::values::format_of(type);
  const double distance = std::fabs(decode(format, a) - decode(format, b));
  return std::isnan(distance) ? far : distance;
}

/// The cells in which the results differ most, the worst first: one from each part of each buffer.
std::vector<reference::BufferByte> worst_differences(const cases::Case& test,
                                                     std::span<const DeviceResult> results) {
  constexpr std::uint64_t parts = 16;
  struct Worst {
    double distance = 0;
    reference::BufferByte byte;
  };
  const auto first = std::ranges::find_if(
      results, [](const DeviceResult& result) { return !result.results.empty(); });
  std::vector<Worst> worst;
  for (const cases::BufferId id : test.buffers.ids()) {
    worst.resize(worst.size() + parts);
    const std::span<Worst> of_buffer = std::span(worst).last(parts);
    for (const DeviceResult& other : results) {
      if (other.results.empty()) continue;
      const launch::Bytes &a = first->results[id], &b = other.results[id];
      if (a.size() != b.size() || a == b) continue;
      const cases::Shape shape = cases::shape_of(test, id);
      for (std::uint64_t cell = 0; cell < shape.cells_in(a.size()); ++cell) {
        const lang::Slot slot = shape.slot(cell);
        const double distance =
            distance_between(slot.scalar, cases::read_scalar(a, slot), cases::read_scalar(b, slot));
        if (Worst& kept = of_buffer[slot.offset * parts / a.size()]; distance > kept.distance)
          kept = {distance, {id, slot.offset}};
      }
    }
  }
  std::ranges::stable_sort(worst, std::greater(), &Worst::distance);
  std::vector<reference::BufferByte> bytes;
  for (const Worst& one : worst)
    if (one.distance > 0) bytes.push_back(one.byte);
  return bytes;
}

/// Whether it may be only the sample that keeps the device from blame. A device that timed out may
/// just be slow for so large a launch.
bool has_failed(const cases::Case& test, const DeviceResult& result,
                const std::optional<reference::Tolerance>& tolerance) {
  if (result.withheld) return result.withheld != Verdict::hang;
  if (result.obstacle == Obstacle::open_results) return !result.judgement.is_implausible;
  return is_right(result.verdict) && !result.results.empty() &&
         reference::judge_by_expectations(test, result.results, tolerance).agreement ==
             reference::Agreement::wrong;
}

class LargeLaunch {
 public:
  LargeLaunch(Oracle& oracle, const cases::Case& test, std::span<const device::Device> devices,
              const std::optional<cases::Recording>& recording, const reference::Settings& settings)
      : oracle_(oracle),
        test_(test),
        devices_(devices),
        recording_(recording),
        settings_(settings),
        result_(oracle.check(test, devices, recording, settings)) {}

  CaseResult check() && {
    if (!result_.sample) return std::move(result_);
    if (!any_has_failed()) {
      settings_.wanted_bytes = worst_differences(test_, result_.devices);
      if (!settings_.wanted_bytes.empty()) check_again();
    }
    // With another doubt, a run of all groups could blame no device either.
    if (result_.sample &&
        (result_.sample->misses_wanted_byte || (result_.sample->is_only_doubt && any_has_failed())))
      run_all_groups(*result_.sample);
    return std::move(result_);
  }

 private:
  bool any_has_failed() const {
    return std::ranges::any_of(result_.devices, [&](const DeviceResult& result) {
      return has_failed(test_, result, oracle_.settings().tolerance);
    });
  }

  void run_all_groups(reference::Sample sample) {
    const std::uint64_t budget = settings_.sample_past.value();
    const std::uint64_t enough = 2 * sample.estimated_steps;
    const bool is_affordable = sample.estimated_steps / budgets_for_blame <= budget;
    // Past the limit, [expect] alone may blame a device.
    if (is_affordable || !test_.expectations.empty()) {
      settings_.sample_past.reset();
      if (is_affordable) settings_.step_limit = std::max(settings_.step_limit, enough);
      check_again();
      if (result_.reference == reference::Status::ran)
        result_.notes.push_back(fmt::format(
            "a sample left a question, so all work-groups ran; other commands need --step-limit {}",
            enough));
      return;
    }
    for (DeviceResult& result : result_.devices)
      if (sample.misses_wanted_byte && is_right(result.verdict)) {
        result.obstacle = Obstacle::unjudged;
        result.verdict = Verdict::undecided;
        result.message = "devices differ in a cell whose work-group was not found";
      }
    result_.verdict = std::max(result_.verdict, Verdict::undecided);
    result_.notes.push_back(
        fmt::format("to decide, run all work-groups with --step-limit {}", enough));
  }

  /// A device that timed out, or that cannot build the case, keeps its result.
  void check_again() {
    std::vector<device::Device> again;
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < devices_.size(); ++i) {
      const DeviceResult& result = result_.devices[i];
      if (result.withheld == Verdict::hang || blames_device(result.verdict))
        kept.push_back(i);
      else
        again.push_back(devices_[i]);
    }
    CaseResult first = std::exchange(result_, oracle_.check(test_, again, recording_, settings_));
    for (const std::size_t i : kept)
      result_.devices.insert(result_.devices.begin() + static_cast<std::ptrdiff_t>(i),
                             first.devices[i]);
    for (std::size_t i = 0; i < first.devices.size(); ++i) {
      DeviceResult& now = result_.devices.at(i);
      DeviceResult& before = first.devices[i];
      if (before.verdict == Verdict::undecided && is_right(now.verdict) &&
          has_failed(test_, before, oracle_.settings().tolerance) &&
          before.results != now.results) {
        now = std::move(before);
        now.message = with_detail(now.message, "it did not fail again");
      }
      result_.verdict = std::max(result_.verdict, now.verdict);
    }
  }

  Oracle& oracle_;
  const cases::Case& test_;
  std::span<const device::Device> devices_;
  const std::optional<cases::Recording>& recording_;
  reference::Settings settings_;
  CaseResult result_;
};

}  // namespace

CaseResult check_large_launch(Oracle& oracle, const cases::Case& test,
                              std::span<const device::Device> devices,
                              const std::optional<cases::Recording>& recording,
                              const reference::Settings& settings) {
  return LargeLaunch(oracle, test, devices, recording, settings).check();
}

}  // namespace cldelta::oracle
