#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <future>

#include "case/arguments.h"
#include "lang/same_tree.h"
#include "oracle/interpret.h"
#include "oracle/state.h"

namespace cldelta::oracle {
namespace {

bool computes_with_floats(const lang::Program& program) {
  return std::any_of(
      program.declarations.begin(), program.declarations.end(), [](const auto& node) {
        return lang::contains(*node, [](const lang::Node& n) { return n.type.is_floating(); });
      });
}

/// Whether one run of the reference serves both.
bool is_same_to_reference(const View& a, const View& b) {
  if (a.test.rejection || b.test.rejection) return false;
  return a.test.options == b.test.options && a.has_open_macros == b.has_open_macros &&
         a.target.address_bits == b.target.address_bits &&
         a.target.embedded_profile == b.target.embedded_profile &&
         (a.target.float_denormals == b.target.float_denormals ||
          !computes_with_floats(a.test.program)) &&
         cases::same_launch(a.test, b.test) && lang::same_tree(a.test.program, b.test.program);
}

void add_note(CaseResult& result, std::string note) {
  if (std::find(result.notes.begin(), result.notes.end(), note) == result.notes.end())
    result.notes.push_back(std::move(note));
}

void note_reference(CaseResult& result, const Examined& examined) {
  const reference::Run& run = examined.run;
  if (examined.missing_feature) return;
  if (run.fault && !result.fault) result.fault = run.fault;
  if (run.status == reference::Status::unsupported || run.status == reference::Status::limit) {
    result.reference = run.status;
    add_note(result, fmt::format("the reference {}: {}",
                                 run.status == reference::Status::limit ? "stopped at a limit"
                                                                        : "cannot run it",
                                 run.reason));
  }
  for (const reference::Fault& fault : run.overlooked)
    add_note(result, fmt::format("overlooked {}: {}", name_of(fault.kind), fault.message));
  if (examined.contradiction) add_note(result, *examined.contradiction);
  if (!run.chosen_local_size.empty()) {
    std::vector<std::string> sizes;
    for (const std::uint64_t size : run.chosen_local_size) sizes.push_back(std::to_string(size));
    add_note(result, "the kernel can tell its local size, so it ran with --local " +
                         boost::join(sizes, ","));
  }
}

CaseResult check_without_device(const Examined& examined) {
  CaseResult result;
  note_reference(result, examined);
  if (examined.has_open_macros)
    add_note(result, "taken as undefined: " + boost::join(examined.test.open_macros, ", "));
  for (const reference::Doubt& doubt : examined.run.doubts) add_note(result, doubt.message);
  if (result.fault)
    result.verdict = Verdict::invalid;
  else if (examined.run.status == reference::Status::ran && !examined.contradiction)
    result.verdict = Verdict::ok;
  return result;
}

/// Source that Clang rejects is ill-formed only if every device that tried refuses it too.
void weigh_refusals(CaseResult& result, const std::vector<const Examined*>& seen) {
  bool is_disputed = false;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const Verdict verdict = result.devices[i].verdict;
    is_disputed |= seen[i] && seen[i]->test.rejection && verdict != Verdict::invalid &&
                   verdict != Verdict::unsupported;
  }
  for (std::size_t i = 0; i < seen.size() && is_disputed; ++i)
    if (result.devices[i].verdict == Verdict::invalid && seen[i]->test.rejection)
      withhold_blame(result.devices[i], "not every device does");
}

void compare_unjudged(CaseResult& result, const std::vector<const Examined*>& seen) {
  std::vector<std::size_t> ran;
  for (std::size_t i = 0; i < seen.size(); ++i)
    if (result.devices[i].obstacle == Obstacle::unjudged) ran.push_back(i);
  if (ran.size() < 2) return;
  std::vector<std::string> differences;
  for (const std::size_t i : ran) {
    std::optional<std::string> difference;
    for (const std::size_t other : ran)
      if (!difference)
        difference = compare_results(seen[i]->test, result.devices[i], result.devices[other]);
    differences.push_back(difference.value_or(""));
  }
  for (std::size_t k = 0; k < ran.size(); ++k) {
    DeviceResult& device = result.devices[ran[k]];
    if (differences[k].empty()) {
      device.verdict = Verdict::ok;
      device.obstacle.reset();
      device.message = "equal to the other devices";
    } else {
      device.message = "devices differ\n" + differences[k];
    }
  }
}

}  // namespace

/// A worker that ran other kernels may have been damaged by them, so only a fresh one is believed.
DeviceResult Oracle::run_until_sure(const Examined& examined, const device::Device& device) {
  constexpr unsigned most_repeats = 3;
  DeviceResult first = run(examined, device);
  if (!blames_device(first.verdict) || first.verdict == Verdict::hang) return first;
  for (unsigned repeats = 1; repeats <= most_repeats; ++repeats) {
    DeviceResult again = run(examined, device, {.fresh_worker = true});
    if (again.seen_once) return again;
    if (again.obstacle == Obstacle::left_alone) {
      withhold_blame(first, "it could not be run again, since another kernel hung the GPU");
      return first;
    }
    if (!blames_device(again.verdict)) continue;
    if (repeats > 1) again.message += fmt::format("\nit failed in 2 of {} runs", repeats + 1);
    if (!again.outcome.ok() && !state_->control_passes(device))
      withhold_blame(again, "a trivial kernel fails now too");
    return again;
  }
  withhold_blame(first, fmt::format("it did not fail again in {} fresh workers", most_repeats));
  return first;
}

CaseResult Oracle::check(const cases::Case& test, std::span<const device::Device> devices) {
  const reference::Settings limit{.step_limit = settings().step_limit};
  if (devices.empty())
    return check_without_device(state_->examine(State::widest_view(test), limit));

  CaseResult result;
  std::vector<View> views;
  std::deque<Examined> runs;
  std::vector<const Examined*> seen;
  for (const device::Device& device : devices) {
    View view = state_->view_for(test, device);
    const std::size_t same =
        std::find_if(views.begin(), views.end(),
                     [&](const View& known) { return is_same_to_reference(known, view); }) -
        views.begin();
    if (same == views.size()) {
      views.push_back(view);
      note_reference(result, runs.emplace_back(state_->examine(std::move(view), limit)));
    }
    seen.push_back(&runs[same]);
  }

  for (const Examined& examined : runs) {
    if (!needs_second_opinion(examined)) continue;
    const SecondOpinion opinion = second_opinion(examined);
    if (opinion.fault && !result.fault) result.fault = opinion.fault;
    if (!opinion.fault)
      add_note(result,
               opinion.checked ? "Oclgrind finds no fault in it" : "its validity is unchecked");
  }

  std::vector<std::future<DeviceResult>> running;
  for (std::size_t i = 0; i < devices.size(); ++i)
    running.push_back(
        std::async(std::launch::async, [&, i] { return run_until_sure(*seen[i], devices[i]); }));
  for (std::future<DeviceResult>& device : running) result.devices.push_back(device.get());

  weigh_refusals(result, seen);
  compare_unjudged(result, seen);
  result.verdict = Verdict::unsupported;
  for (const DeviceResult& device : result.devices)
    result.verdict = std::max(result.verdict, device.verdict);
  if (result.verdict != Verdict::invalid && result.fault) {
    add_note(result, result.fault->message);
    result.fault.reset();
  }
  return result;
}

}  // namespace cldelta::oracle
