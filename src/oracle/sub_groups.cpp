#include <fmt/ranges.h>

#include <functional>
#include <utility>

#include "case/sequence.h"
#include "case/source.h"
#include "lang/builtin_calls.h"
#include "oracle/device_launch.h"
#include "oracle/features.h"
#include "oracle/interpret.h"
#include "oracle/limits.h"
#include "oracle/state.h"
#include "oracle/sub_group_probe.h"

namespace cldelta::oracle {
namespace {

std::string group_on_device(const device::Device& device, const std::vector<std::uint64_t>& local) {
  return fmt::format("{}\n{}", device.id, fmt::join(local, ","));
}

}  // namespace

void Oracle::State::find_sub_groups(View& view, const device::Device* device) {
  const cases::Case& test = view.test;
  if (test.only_builds() || !lang::uses_sub_groups(test.program)) return;
  if (test.is_sequence()) return find_sub_groups_of_steps(view, device);
  // The reference's first step shows whether this kernel is one that uses them, and its local size.
  const reference::Run start = reference::run(
      test, {.target = view.target, .step_limit = 1, .overlooked = settings.overlooked});
  view.uses_sub_groups = start.sub_groups.has_value();
  if (!view.uses_sub_groups || !device) return;
  const bool is_chosen = test.launch().local.empty();
  view.sub_groups = {
      true,
      ask_sub_groups(test, is_chosen ? start.chosen_local_size : test.launch().local, *device)};
}

/// The run of a whole sequence has one layout. Where its steps differ, it tries the common sizes;
/// a device's results are judged step by step, each with its own.
void Oracle::State::find_sub_groups_of_steps(View& view, const device::Device* device) {
  for (std::size_t step = 0; step < view.test.steps.size(); ++step) {
    View lone{cases::lone_step(view.test, step).test, view.target};
    find_sub_groups(lone, device);
    if (!lone.uses_sub_groups) continue;
    if (!std::exchange(view.uses_sub_groups, true)) view.sub_groups = lone.sub_groups;
    if (view.sub_groups.layout != lone.sub_groups.layout) view.sub_groups.layout.reset();
  }
}

std::optional<launch::SubGroups> Oracle::State::ask_sub_groups(
    const cases::Case& test, const std::vector<std::uint64_t>& local,
    const device::Device& device) {
  constexpr std::size_t most_kept = 4096;
  if (device.builds_only() || unmet_need(test, device) || !admits(device)) return std::nullopt;
  const device::Request request{.source = cases::source_of(test),
                                .options = options_for_pool(test, device),
                                .launches = {{.kernel = test.launch().kernel,
                                              .global = test.launch().global,
                                              .local = local}},
                                .build_timeout = settings.timeout,
                                .launch_timeout = settings.timeout,
                                .only_asks = true};
  const std::size_t key =
      std::hash<std::string>()(fmt::format("{}\n{}\n{}\n{}", group_on_device(device, local),
                                           request.options, test.launch().kernel, request.source));
  if (const std::scoped_lock lock(mutex); sub_group_answers.contains(key))
    return sub_group_answers[key];

  const launch::Outcome outcome = submit(device, request).launches.front();
  if (!outcome.ok()) return std::nullopt;
  const std::scoped_lock lock(mutex);
  if (sub_group_answers.size() == most_kept) sub_group_answers.clear();
  if (outcome.sub_groups) usual_sub_groups[group_on_device(device, local)] = *outcome.sub_groups;
  return sub_group_answers[key] = outcome.sub_groups;
}

std::shared_ptr<const Examined> Oracle::State::examine_again(const Examined& examined,
                                                             const device::Device& device,
                                                             SubGroupBasis basis) const {
  if (basis.layout && basis.layout == examined.run.sub_groups &&
      examined.sub_groups.tried_sizes.empty()) {
    auto same = std::make_shared<Examined>(examined);
    same->sub_groups = std::move(basis);
    return same;
  }
  return std::make_shared<const Examined>(
      examine({.test = examined.test,
               .target = device.target,
               .has_open_macros = examined.has_open_macros,
               .uses_sub_groups = true,
               .sub_groups = std::move(basis)},
              {.step_limit = settings.step_limit, .inheritance = examined.run.inheritance}));
}

std::shared_ptr<const Examined> Oracle::State::fit_sub_groups(const Examined& examined,
                                                              const device::Device& device,
                                                              const Attempt& attempt) {
  if (!examined.run.sub_groups || examined.sub_groups.was_asked || examined.test.is_sequence() ||
      device.builds_only())
    return nullptr;
  const std::vector<std::uint64_t>& local = examined.test.launch().local;
  // To ask would double the builds of a reduction or a campaign. The launch tells if this is wrong,
  // and only a GPU can be harmed by a kernel that is then invalid.
  std::optional<launch::SubGroups> layout;
  if (attempt.hasty && !hang_is_costly(device) && !required_sub_group_size(examined.test)) {
    const std::scoped_lock lock(mutex);
    const auto usual = usual_sub_groups.find(group_on_device(device, local));
    if (usual != usual_sub_groups.end()) layout = usual->second;
  }
  if (!layout) layout = ask_sub_groups(examined.test, local, device);
  return examine_again(examined, device, {true, layout});
}

std::optional<std::string> Oracle::State::doubt_sub_groups(const Examined& examined,
                                                           const device::Device& device) {
  if (!examined.sub_groups.layout) return "the device does not tell how it forms sub-groups";
  device::Request request = sub_group_probe(examined.test, device);
  request.build_timeout = request.launch_timeout = settings.timeout;
  const launch::Launch& launch = request.launches.front();
  const std::string key =
      fmt::format("{}\n{}\n{}\n{}", group_on_device(device, launch.local),
                  fmt::join(launch.global, ","), request.options, request.source);
  if (const std::scoped_lock lock(mutex); sub_group_probes.contains(key))
    return sub_group_probes[key];
  if (!admits(device)) return "the device's sub-groups cannot be probed, since a kernel hung on it";

  const device::Response response = submit(device, request, 0);
  const launch::Outcome& outcome = response.build.ok() ? response.launches.front() : response.build;
  std::optional<std::string> doubt = read_sub_group_probe(outcome);
  if (const std::scoped_lock lock(mutex); outcome.ok()) sub_group_probes[key] = doubt;
  return doubt;
}

DeviceResult Oracle::State::conclude(const Examined& examined, const device::Device& device,
                                     launch::Outcome outcome, const std::string& prefix) {
  std::shared_ptr<const Examined> again;
  if (examined.run.sub_groups && outcome.sub_groups &&
      outcome.sub_groups != examined.sub_groups.layout)
    again = examine_again(examined, device, {true, outcome.sub_groups});
  const Examined& basis = again ? *again : examined;
  DeviceResult result = interpret(basis, device, std::move(outcome), prefix, reference_settings());
  result.examined_again = std::move(again);

  const bool has_hung_gpu = spares(device) && result.outcome.status == launch::Status::timed_out;
  if (basis.run.sub_groups && blames_device(result.verdict) &&
      result.verdict != Verdict::compiler_crash && result.outcome.phase >= launch::Phase::run &&
      !has_hung_gpu)
    if (const std::optional<std::string> doubt = doubt_sub_groups(basis, device))
      withhold_blame(result, *doubt);
  return result;
}

}  // namespace cldelta::oracle
