#include "reference/sequence.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "case/arguments.h"
#include "case/data.h"
#include "oracle/interpret.h"
#include "oracle/judge_launch.h"
#include "oracle/state.h"

namespace cldelta::oracle {
namespace {

void add_coverage(std::optional<Coverage>& all, const std::optional<Coverage>& more) {
  if (!more) return;
  const Coverage sum = all.value_or(Coverage{});
  all = {sum.outputs + more->outputs, sum.judged + more->judged,
         std::max(sum.largest_ulp_error, more->largest_ulp_error),
         sum.printed_lines + more->printed_lines, sum.judged_lines + more->judged_lines};
}

/// Devices that agree can settle a step that nothing judged, but not one that looked wrong.
std::pair<Verdict, bool> gravity_of(const DeviceResult& result) {
  return {result.verdict, result.obstacle != Obstacle::unjudged};
}

/// The first step also brings every buffer of the sequence.
launch::Sharing sharing_of(const cases::Case& sequence,
                           const reference::SequenceState::Next& next) {
  launch::Sharing sharing;
  for (const cases::BufferId id : next.parts.ids()) {
    const cases::SharedBuffer& part = next.parts[id];
    sharing.parts.push_back({cases::owner_of(next.test, id),
                             static_cast<std::uint32_t>(part.buffer), part.offset, part.size});
  }
  if (next.step > 0) return sharing;
  for (const cases::BufferId id : sequence.buffers.ids()) {
    launch::Argument& kept = sharing.to_keep.emplace_back();
    std::visit([&](const auto& contents) { kept = contents; }, sequence.buffers[id].contents);
    if (auto* image = std::get_if<launch::Image>(&kept)) image->use = cases::use_of(sequence, id);
  }
  return sharing;
}

/// Makes a lone step's result speak of the sequence.
void place_in_sequence(DeviceResult& result, const cases::Case& sequence,
                       const reference::SequenceState::Next& next) {
  result.examined_again = nullptr;
  std::vector<reference::Difference>& differences = result.judgement.differences;
  if (!differences.empty()) {
    const cases::BufferId first = differences.front().buffer;
    const cases::SharedBuffer& part = next.parts[first];
    const std::string& parameter = next.test.buffers[first].name;
    const std::string& buffer = sequence.buffers[part.buffer].name;
    if (!is_right(result.verdict) && (parameter != buffer || part.offset != 0))
      result.message +=
          fmt::format("\n`{}` is the buffer `{}`{}", parameter, buffer,
                      part.offset ? fmt::format(" from byte {} on", part.offset) : "");
  }
  for (reference::Difference& difference : differences) {
    const cases::SharedBuffer& part = next.parts[difference.buffer];
    difference.cell += cases::shape_of(next.test, difference.buffer).cells_in(part.offset);
    difference.buffer = part.buffer;
  }
  // A program that does not build has no wrong step.
  const bool is_unbuilt = next.step == 0 && result.outcome.phase <= launch::Phase::build &&
                          result.outcome.status != launch::Status::skipped;
  if (result.verdict == Verdict::ok || is_unbuilt) return;
  result.step = next.step;
  result.message = fmt::format("{}: {}", cases::step_label(sequence, next.step), result.message);
}

DeviceResult build_each_kernel(Oracle& oracle, const Examined& whole, const device::Device& device,
                               const Attempt& attempt) {
  DeviceResult result;
  std::set<std::string> built;
  for (std::size_t step = 0; step < whole.test.steps.size(); ++step) {
    if (!built.insert(whole.test.steps[step].kernel).second) continue;
    Examined lone{cases::lone_step(whole.test, step).test, {.doubts = whole.run.doubts}};
    lone.has_open_macros = whole.has_open_macros;
    result = oracle.run(lone, device, attempt);
    if (!is_right(result.verdict)) break;
  }
  return result;
}

}  // namespace

/// One run of a sequence on one device. Each step is judged on what the device itself made of the
/// steps before, so an allowed difference neither grows nor hides a wrong one. It is examined
/// before it is launched, and none follows one that failed.
class Oracle::Sequence {
 public:
  Sequence(Oracle& oracle, const Examined& whole, const device::Device& device,
           const Attempt& attempt)
      : oracle_(oracle), whole_(whole), device_(device), attempt_(attempt), state_(whole.test) {}

  DeviceResult run() && {
    for (std::size_t step = 0; step < whole_.test.steps.size(); ++step)
      if (!run_next()) {
        if (whole_.contradiction && gravest_->verdict == Verdict::wrong_result)
          note_contradiction(*gravest_);
        return std::move(*gravest_);
      }
    DeviceResult result = std::move(*gravest_);
    result.outcome.printed = std::move(printed_);
    for (const cases::NamedBuffer& buffer : state_.buffers()) result.results.add(buffer.bytes());
    result.coverage = coverage_;
    if (has_unjudged_step_ && whole_.run.status != reference::Status::ran)
      judge_by_expect(result);
    else if (whole_.contradiction && is_right(result.verdict))
      note_contradiction(result);
    return result;
  }

 private:
  /// False if the sequence ends with it.
  bool run_next() {
    const reference::SequenceState::Next next = state_.next();
    const Examined examined = examine(next);
    DeviceResult result =
        oracle_.run_as_examined(examined, device_, attempt_, [&](device::Request& request) {
          request.lease = &lease_;
          request.sharing = sharing_of(whole_.test, next);
          for (launch::Launch& launch : request.launches)
            for (const launch::Sharing::Part& part : request.sharing.parts)
              launch.arguments[part.argument] = launch::NullBuffer{};
        });
    if (result.verdict == Verdict::invalid && !whole_.run.fault)
      withhold_blame(result, "that may be so only with what this device left in earlier steps");
    const bool goes_on = result.outcome.ok() && result.obstacle != Obstacle::unchecked &&
                         result.verdict != Verdict::unsupported &&
                         result.verdict <= Verdict::undecided &&
                         result.withheld != Verdict::invalid;
    if (goes_on) {
      state_.advance(next, (result.examined_again ? *result.examined_again : examined).run,
                     result.results);
      add_coverage(coverage_, result.coverage);
      printed_ += result.outcome.printed.value_or("");
    }
    result.results = {};
    place_in_sequence(result, whole_.test, next);
    has_unjudged_step_ |= result.obstacle == Obstacle::unjudged;
    if (!gravest_ || !goes_on || gravity_of(result) > gravity_of(*gravest_))
      gravest_ = std::move(result);
    return goes_on;
  }

  Examined examine(const reference::SequenceState::Next& next) const {
    State& state = *oracle_.state_;
    View view{next.test, device_.target, whole_.has_open_macros};
    state.find_sub_groups(view, &device_);
    return state.examine(std::move(view), {.step_limit = state.settings.step_limit,
                                           .inheritance = next.inheritance});
  }

  /// [expect] has only final results, and so names no step.
  void judge_by_expect(DeviceResult& result) const {
    DeviceResult judged = result;
    judged.obstacle.reset();
    judged.step.reset();
    judge_results(judged, whole_, device_, oracle_.reference_settings());
    if (judged.obstacle == Obstacle::unjudged) return;
    if (result.obstacle == Obstacle::unjudged || judged.verdict > result.verdict)
      result = std::move(judged);
  }

  Oracle& oracle_;
  const Examined& whole_;
  const device::Device& device_;
  const Attempt& attempt_;
  reference::SequenceState state_;
  device::Lease lease_;
  std::optional<DeviceResult> gravest_;  ///< The first of them.
  std::optional<Coverage> coverage_;
  std::string printed_;
  bool has_unjudged_step_ = false;
};

DeviceResult Oracle::run_sequence(const Examined& examined, const device::Device& device,
                                  const Attempt& attempt) {
  if (examined.test.rejection || examined.missing_feature) {
    Examined source = examined;
    source.test = cases::program_of(examined.test);
    return run_as_examined(source, device, attempt);
  }
  if (auto kept_back = state_->keep_from_device(examined, device)) return std::move(*kept_back);
  if (device.builds_only()) return build_each_kernel(*this, examined, device, attempt);
  DeviceResult result = Sequence(*this, examined, device, attempt).run();
  if (result.verdict != Verdict::hang || attempt.hasty || result.seen_once ||
      !state_->deserves_more_time(device, result))
    return result;
  const Attempt patient{.fresh_worker = true,
                        .timeout = patience * attempt.timeout.value_or(settings().timeout)};
  return Sequence(*this, examined, device, patient).run();
}

}  // namespace cldelta::oracle
