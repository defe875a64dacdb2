#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <future>

#include "case/arguments.h"
#include "case/sequence.h"
#include "lang/same_tree.h"
#include "lang/validate.h"
#include "oracle/beyond.h"
#include "oracle/features.h"
#include "oracle/interpret.h"
#include "oracle/judge_launch.h"
#include "oracle/recorded.h"
#include "oracle/route.h"
#include "oracle/state.h"

namespace cldelta::oracle {
namespace {

bool have_same_floats(const lang::Program& program, const lang::Target& a, const lang::Target& b) {
  const bool floats_differ = a.float_denormals != b.float_denormals;
  const bool halves_differ =
      a.half_denormals != b.half_denormals || a.half_rounds_to_nearest != b.half_rounds_to_nearest;
  const auto can_tell = [&](const lang::Node& node) {
    const lang::Type& type = node.type.is_pointer() ? *node.type.element : node.type;
    return type.is_floating() &&
           (floats_differ || (halves_differ && type.scalar == lang::Scalar::f16));
  };
  return std::ranges::none_of(program.declarations, [&](const lang::NodePtr& declaration) {
    return lang::contains(*declaration, can_tell);
  });
}

/// Whether one run of the reference serves both.
bool is_same_to_reference(const View& a, const View& b) {
  if (a.test.rejection || b.test.rejection || a.missing_feature || b.missing_feature) return false;
  return a.test.options == b.test.options && a.has_open_macros == b.has_open_macros &&
         a.test.unmodelled == b.test.unmodelled && a.sub_groups.layout == b.sub_groups.layout &&
         language_version_of(a.test, a.target) == language_version_of(b.test, b.target) &&
         a.target.address_bits == b.target.address_bits &&
         a.target.embedded_profile == b.target.embedded_profile &&
         have_same_floats(a.test.program, a.target, b.target) &&
         cases::same_launch(a.test, b.test) && lang::same_tree(a.test.program, b.test.program);
}

void add_note(CaseResult& result, std::string note) {
  if (std::find(result.notes.begin(), result.notes.end(), note) == result.notes.end())
    result.notes.push_back(std::move(note));
}

void note_sub_groups(CaseResult& result, const Examined& examined) {
  const SubGroupBasis& basis = examined.sub_groups;
  if (!basis.tried_sizes.empty() && !basis.was_asked)
    add_note(result, fmt::format("tried sub-groups of {}", fmt::join(basis.tried_sizes, ", ")));
  if (basis.layout && examined.run.fault)
    add_note(result, fmt::format("the fault is with a device's sub-groups of {}{}",
                                 basis.layout->size, basis.layout->by_rows ? ", by rows" : ""));
  if (examined.expects_other_sub_groups)
    add_note(result, "[expect] is for sub-groups of another size, so only the reference judges");
}

/// A doubt matters also where no device failed: it would have kept one from blame.
void note_doubts(CaseResult& result, const Examined& examined) {
  for (const reference::Doubt& doubt : examined.run.doubts)
    if (std::ranges::none_of(result.devices, [&](const DeviceResult& device) {
          return device.message.find(doubt.message) != std::string::npos;
        }))
      add_note(result, doubt.message);
}

void note_reference(CaseResult& result, const Examined& examined) {
  const reference::Run& run = examined.run;
  if (examined.missing_feature) return;
  if (run.fault && !result.fault)
    std::tie(result.fault, result.faults) = std::pair(run.fault, run.faults);
  if (run.status == reference::Status::unsupported || run.status == reference::Status::limit) {
    result.reference = run.status;
    add_note(result, fmt::format("the reference {}: {}",
                                 run.status == reference::Status::limit ? "stopped at a limit"
                                                                        : "cannot run it",
                                 run.reason));
  }
  if (run.sample) {
    result.reference = reference::Status::limit;
    result.sample = run.sample;
  }
  for (const reference::Fault& fault : run.overlooked)
    add_note(result, fmt::format("overlooked {}{}: {}", name_of(fault.kind),
                                 fault.is_harmless
                                     ? ", which reaches no result but which a compiler may exploit"
                                     : "",
                                 fault.message));
  if (examined.contradiction) add_note(result, *examined.contradiction);
  note_sub_groups(result, examined);
  if (!run.chosen_local_size.empty()) {
    std::vector<std::string> sizes;
    for (const std::uint64_t size : run.chosen_local_size) sizes.push_back(std::to_string(size));
    add_note(result, "the kernel can tell its local size, so it ran with --local " +
                         boost::join(sizes, ","));
  }
  for (std::size_t step = 0; step < run.of_steps.size(); ++step)
    if (const std::vector<std::uint64_t>& local = run.of_steps[step].chosen_local_size;
        !local.empty())
      add_note(result, fmt::format("`{}` can tell its local size, so it ran with local = [{}]",
                                   examined.test.steps[step].kernel, fmt::join(local, ", ")));
}

CaseResult check_without_device(const Examined& examined) {
  CaseResult result;
  note_reference(result, examined);
  if (examined.missing_feature) {
    result.reference = reference::Status::unsupported;
    add_note(result, "the reference cannot run it: it " + *examined.missing_feature);
  }
  if (examined.has_open_macros) result.undefined_macros = examined.test.open_macros;
  note_doubts(result, examined);
  const std::vector<lang::Violation> violations = lang::validate(examined.test.program);
  const auto unportable =
      std::find_if(violations.begin(), violations.end(), [](const lang::Violation& violation) {
        return violation.kind == lang::Violation::Kind::unportable;
      });
  if (unportable != violations.end())
    add_note(result,
             fmt::format("a driver may refuse line {}: {}", unportable->line, unportable->message));
  const bool has_run = examined.run.status == reference::Status::ran;
  if (result.fault)
    result.verdict = Verdict::invalid;
  else if (has_run && !examined.contradiction && !examined.sub_groups.is_partly_invalid)
    result.verdict = Verdict::ok;
  if (has_run && !examined.test.only_builds()) result.coverage = coverage_of(examined);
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

/// Some drivers take a later version of OpenCL C when no -cl-std is given. Source that is good on
/// one of those is not ill-formed because another lacks that.
void weigh_default_versions(CaseResult& result, const std::vector<const Examined*>& seen,
                            std::span<const device::Device> devices) {
  unsigned accepted = 0;
  for (std::size_t i = 0; i < seen.size(); ++i)
    if (!seen[i]->test.rejection && !seen[i]->missing_feature)
      accepted = std::max(accepted, language_version_of(seen[i]->test, devices[i].target));
  for (std::size_t i = 0; i < seen.size(); ++i) {
    DeviceResult& device = result.devices[i];
    if (device.verdict != Verdict::invalid || !seen[i]->test.rejection ||
        language_version_of(seen[i]->test, devices[i].target) >= accepted)
      continue;
    device.verdict = Verdict::unsupported;
    device.signature = {};
    device.message = fmt::format("needs -cl-std=CL{}.{}, which another device takes by itself",
                                 accepted / 100, accepted / 10 % 10);
  }
}

void weigh_routes(CaseResult& result, std::span<const device::Device> devices) {
  std::vector<Testimony> all;
  for (std::size_t i = 0; i < devices.size(); ++i)
    all.push_back({&devices[i], result.devices[i].verdict});
  for (std::size_t i = 0; i < devices.size(); ++i)
    if (const auto who = producer_or_consumer(devices[i], result.devices[i], all))
      result.devices[i].message = with_detail(result.devices[i].message, *who);
}

/// Whether the kernel is good source, whose fault shows only when it runs.
bool is_invalid_only_when_run(const Examined& examined) {
  const std::optional<reference::Fault>& fault = examined.run.fault;
  return fault && fault->kind != reference::FaultKind::ill_formed &&
         fault->kind != reference::FaultKind::recursion;
}

}  // namespace

/// A worker that ran other kernels may have been damaged by them, so only a fresh one is believed.
DeviceResult Oracle::run_until_sure(const Examined& examined, const device::Device& device) {
  constexpr unsigned most_repeats = 3;
  DeviceResult first = run(examined, device);
  if (!blames_device(first.verdict) || first.verdict == Verdict::hang) return first;
  for (unsigned repeats = 1; repeats <= most_repeats; ++repeats) {
    DeviceResult again = run_between_controls(examined, device);
    if (again.seen_once || (again.withheld && again.obstacle == Obstacle::no_worker)) return again;
    if (again.obstacle == Obstacle::left_alone) {
      withhold_blame(first, "it could not be run again, since another kernel hung the GPU");
      return first;
    }
    if (!blames_device(again.verdict)) continue;
    if (repeats > 1) again.message += fmt::format("\nit failed in 2 of {} runs", repeats + 1);
    return again;
  }
  withhold_blame(first, fmt::format("it did not fail again in {} fresh workers", most_repeats));
  return first;
}

/// A fault in a launch is no excuse for a compiler that crashes on the source, or refuses it.
DeviceResult Oracle::build_invalid(const Examined& invalid, const device::Device& device) {
  Examined source{invalid.test, {.doubts = invalid.run.doubts}};
  source.has_open_macros = invalid.has_open_macros;
  if (const auto step = invalid.run.fault->step)
    source.test = cases::lone_step(invalid.test, *step).test;
  source.test.launch().global = source.test.launch().local = source.test.launch().offset = {};
  DeviceResult built = run_until_sure(source, device);
  return blames_device(built.verdict) ? built : run(invalid, device);
}

CaseResult Oracle::check(const cases::Case& test, std::span<const device::Device> devices,
                         const std::optional<cases::Recording>& recording,
                         reference::Settings limit) {
  if (limit.step_limit == reference::Settings{}.step_limit)
    limit.step_limit = settings().step_limit;
  limit.lists_faults = true;
  const bool has_returned = recording && recording->returned;
  if (devices.empty() && !has_returned)
    return check_without_device(state_->examine(state_->widest_view(test), limit));

  CaseResult result;
  std::vector<View> views;
  std::deque<Examined> runs;
  std::vector<const Examined*> seen;
  const auto see = [&](View view) {
    const std::size_t same =
        std::find_if(views.begin(), views.end(),
                     [&](const View& known) { return is_same_to_reference(known, view); }) -
        views.begin();
    if (same == views.size()) {
      views.push_back(view);
      note_reference(result, runs.emplace_back(state_->examine(std::move(view), limit)));
    }
    return &runs[same];
  };
  for (const device::Device& device : devices) seen.push_back(see(state_->view_for(test, device)));

  for (const Examined& examined : runs) {
    if (!needs_second_opinion(examined)) continue;
    const SecondOpinion opinion = second_opinion(examined);
    add_note(result, opinion.fault     ? opinion.fault->message + "; its reports can be false"
                     : opinion.checked ? "Oclgrind finds no fault in it"
                                       : "its validity is unchecked");
  }

  std::vector<std::future<DeviceResult>> running;
  for (std::size_t i = 0; i < devices.size(); ++i)
    running.push_back(std::async(std::launch::async, [&, i] {
      return is_invalid_only_when_run(*seen[i]) && !settings().run_invalid
                 ? build_invalid(*seen[i], devices[i])
                 : run_until_sure(*seen[i], devices[i]);
    }));
  for (std::future<DeviceResult>& device : running) result.devices.push_back(device.get());
  for (std::size_t i = 0; i < devices.size(); ++i) {
    if (const auto& again = result.devices[i].examined_again) {
      seen[i] = again.get();
      note_reference(result, *again);
    }
    if (result.devices[i].verdict != Verdict::unsupported) note_doubts(result, *seen[i]);
  }

  weigh_default_versions(result, seen, devices);
  weigh_refusals(result, seen);
  const std::vector<std::size_t> unjudged = unjudged_among(result.devices);
  if (unjudged.size() == 1)
    compare_with_itself(*seen[unjudged[0]], devices[unjudged[0]], result.devices[unjudged[0]]);
  else
    compare_unjudged(result.devices, seen, settings().tolerance);
  weigh_routes(result, devices);

  if (has_returned) {
    const Examined& examined = *seen.emplace_back(see(recorded_view(test, *recording)));
    DeviceResult recorded = judge_recording(examined, *recording, reference_settings());
    for (std::size_t i = 0; i < devices.size(); ++i)
      settle_by_replay(recorded, *recording, examined.test, devices[i], result.devices[i]);
    result.devices.push_back(std::move(recorded));
    note_doubts(result, examined);
    add_note(result, describe(*recording));
  }

  result.verdict = Verdict::unsupported;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const Verdict verdict = result.devices[i].verdict;
    const bool is_beside_fault = blames_device(verdict) && is_invalid_only_when_run(*seen[i]);
    result.verdict = std::max(result.verdict, is_beside_fault ? Verdict::invalid : verdict);
  }
  if (result.verdict != Verdict::invalid && result.fault) {
    add_note(result, result.fault->message);
    result.fault.reset();
  }
  return result;
}

}  // namespace cldelta::oracle
