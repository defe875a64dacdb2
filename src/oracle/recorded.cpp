#include "oracle/recorded.h"

#include <fmt/core.h>

#include <algorithm>

#include "case/arguments.h"
#include "case/source.h"
#include "lang/builtin_calls.h"
#include "oracle/interpret.h"

namespace cldelta::oracle {
namespace {

bool keeps_state_between_launches(const lang::Program& program) {
  return std::ranges::any_of(program.declarations, [](const lang::NodePtr& declaration) {
    return lang::contains(*declaration, [](const lang::Node& node) {
      return node.is<lang::Variable>() && node.type.space == lang::AddressSpace::global;
    });
  });
}

/// What a worker would have had under control, and the program need not have.
std::optional<std::string> doubt_about_recording(const Examined& examined,
                                                 const cases::Recording& recording) {
  const reference::Run& run = examined.run;
  if (!recording.doubt.empty()) return recording.doubt;
  if (!run.chosen_local_size.empty())
    return "the program left the local size to the driver, and the kernel can tell it";
  if (run.sub_groups) return "how the device forms sub-groups was not probed";
  if (keeps_state_between_launches(examined.test.program))
    return "an earlier launch may have changed a program-scope variable";
  for (const cases::BufferId id : run.usage.ids()) {
    const std::string& name = examined.test.buffers[id].name;
    if (run.usage[id].written && std::ranges::count(recording.read_only, name))
      return fmt::format("the kernel writes {}, which the program made CL_MEM_READ_ONLY", name);
    if (run.usage[id].read && std::ranges::count(recording.write_only, name))
      return fmt::format("the kernel reads {}, which the program made CL_MEM_WRITE_ONLY", name);
  }
  return std::nullopt;
}

/// By argument, as from a worker. Throws if they do not fit the case.
launch::Results recorded_results(const cases::Case& test, const cases::Recording& recording) {
  launch::Results results(test.launch().arguments.size());
  std::size_t fitting = 0;
  for (const cases::BufferId id : test.buffers.ids()) {
    const cases::NamedBuffer& buffer = test.buffers[id];
    const auto changed = recording.returned->find(buffer.name);
    const bool fits =
        changed != recording.returned->end() && changed->second.size() == buffer.bytes().size();
    results[cases::owner_of(test, id)] = fits ? changed->second : buffer.bytes();
    fitting += fits;
  }
  if (fitting != recording.returned->size())
    throw std::runtime_error(test.name +
                             ": [returned] has other buffers or sizes than [args]; remove it");
  return results;
}

}  // namespace

bool is_recorded_device(const device::Device& device, const cases::Recording& recording) {
  return device.platform == recording.platform && device.name == recording.device &&
         device.driver_version == recording.driver_version;
}

View recorded_view(const cases::Case& test, const cases::Recording& recording) {
  View view{cases::retarget(test, recording.target), recording.target};
  view.has_open_macros = std::ranges::any_of(view.test.open_macros, [&](const std::string& name) {
    return std::ranges::count(recording.undefined_macros, name) == 0 &&
           std::ranges::none_of(view.target.macros, [&](const std::string& macro) {
             return macro.starts_with(name + '=');
           });
  });
  view.uses_sub_groups = lang::uses_sub_groups(view.test.program);
  if (view.uses_sub_groups) view.sub_groups = {true, recording.sub_groups};
  return view;
}

DeviceResult judge_recording(const Examined& examined, const cases::Recording& recording,
                             const reference::Settings& asked) {
  const device::Device device{.id = std::string(recorded_device_id), .target = recording.target};
  const cases::Case& test = examined.test;
  if (const auto& fault = examined.run.fault; fault && !test.rejection)
    return {device.id, Verdict::invalid, fault->message, signature_of(fault->kind)};
  launch::Outcome outcome{.status = launch::Status::ok, .phase = launch::Phase::collect};
  if (!test.rejection) outcome.results = recorded_results(test, recording);
  DeviceResult result = interpret(examined, device, std::move(outcome), {}, asked);
  if (blames_device(result.verdict))
    if (const auto doubt = doubt_about_recording(examined, recording))
      withhold_blame(result, *doubt);
  return result;
}

void settle_by_replay(DeviceResult& recorded, const cases::Recording& recording,
                      const cases::Case& test, const device::Device& device,
                      const DeviceResult& replayed) {
  if (!is_recorded_device(device, recording)) return;
  if (blames_device(recorded.verdict) && is_right(replayed.verdict))
    recorded.message += fmt::format(
        "\n{} gets it right in a fresh worker, so the program's environment has a part in this",
        device.id);
  const bool has_verdict =
      is_right(replayed.verdict) ? !recorded.withheld : replayed.verdict == Verdict::wrong_result;
  if (recorded.verdict != Verdict::undecided || recorded.results.empty() || !has_verdict ||
      replayed.printed_mismatch || compare_results(test, recorded, replayed))
    return;
  recorded = replayed;
  recorded.device = recorded_device_id;
}

std::string describe(const cases::Recording& recording) {
  return fmt::format("launch {} was recorded on {} ({}, driver {})", recording.launch,
                     recording.device, recording.platform, recording.driver_version);
}

}  // namespace cldelta::oracle
