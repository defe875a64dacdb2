#include "finding/finding.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "case/source.h"
#include "case/write.h"
#include "device/modes.h"
#include "finding/fingerprint.h"
#include "finding/script.h"
#include "finding/title.h"
#include "interop/export.h"
#include "oracle/counted_loops.h"
#include "oracle/driver_log.h"
#include "oracle/limiters.h"
#include "oracle/route.h"

namespace cldelta::finding {
namespace {

std::string objection_of(const oracle::DeviceResult& result) {
  if (result.verdict != oracle::Verdict::build_failure) return "";
  const std::string words = oracle::objection_in(oracle::failure_log(result.outcome));
  const std::string& tool = result.outcome.tool;
  return tool.empty() || words.empty() ? words : device::tool_name(tool) + ": " + words;
}

void add_reproducer(cases::Case test, const device::Device* device, Finding& finding) {
  interop::ExportSettings settings{.description = title_of(finding),
                                   .device = finding.device.platform};
  if (blames_device(finding.verdict)) {
    settings.guards_buffers = finding.verdict == oracle::Verdict::runtime_error;
    settings.shows_build_log = finding.verdict == oracle::Verdict::build_failure;
  }
  if (!finding.device.id.empty()) settings.description += "\nSeen on " + describe(finding.device);
  for (const std::string& setting : finding.device.environment) {
    const std::size_t equals = setting.find('=');
    settings.environment.emplace_back(setting.substr(0, equals), setting.substr(equals + 1));
  }
  settings.on_data_file = [&](const std::string& name, std::string contents) {
    finding.reproducer_files[name] = std::move(contents);
  };
  if (device && !device->chain.empty()) settings.module_file = launch::tool_output;
  if (device && device->builds_only()) {
    for (cases::Step& step : test.steps) step.global = step.local = step.offset = {};
    test.drop_expect();
  }
  finding.reproducer = interop::export_c(test, settings);
}

}  // namespace

std::string_view name_of(Resemblance resemblance) {
  constexpr std::string_view names[] = {"triggers", "features", "function", "signature"};
  return names[static_cast<unsigned>(resemblance)];
}

DeviceFacts facts_of(const device::Device& device) {
  return {.id = device.id,
          .family = device.family,
          .selector = device.selector,
          .name = device.name,
          .platform = device.platform,
          .driver_version = device.driver_version,
          .platform_version = device.platform_version,
          .operating_system = device.operating_system,
          .environment = device.driver.environment,
          .options = device.options,
          .simulated = device.simulated,
          .cpu = device.cpu,
          .command = device.driver.command};
}

std::string describe(const DeviceFacts& device) {
  const bool names_itself = device.driver_version.starts_with(device.platform);
  return fmt::format("{}{}{}, {}", device.simulated ? "(simulated) " : "",
                     names_itself ? "" : device.platform + " ", device.driver_version, device.name);
}

std::string settings_of(const DeviceFacts& device) {
  return fmt::format("{}{}{}", fmt::join(device.environment, " "),
                     device.environment.empty() || device.options.empty() ? "" : " ",
                     device.options);
}

Finding make_finding(const oracle::Examined& examined, const oracle::DeviceResult& result,
                     const device::Device* device) {
  const bool was_examined_again =
      result.examined_again && result.examined_again->test.source == examined.test.source;
  const oracle::Examined& reduced = was_examined_again ? *result.examined_again : examined;
  cases::Case test = reduced.test;
  const bool ran = reduced.run.status == reference::Status::ran;
  if (ran && !reduced.contradiction) oracle::set_expect(test, reduced.run);

  Finding finding{.verdict = result.verdict,
                  .signature = reported_signature(result),
                  .message = result.message,
                  .log = result.outcome.ok() ? "" : oracle::log_of(result),
                  .objection = objection_of(result),
                  .mismatches = mismatches_of(test, result.judgement),
                  .device = device ? facts_of(*device) : DeviceFacts{},
                  .case_text = cases::case_text(test),
                  .options = test.options,
                  .traits = traits_of(test.program),
                  .validity_checked = ran || reduced.run.fault,
                  .seen_once = result.seen_once,
                  .origin = test.name,
                  .printed_mismatch = result.printed_mismatch,
                  .status = result.outcome.status,
                  .gist = gist_of(test, result.judgement),
                  .features = generator::features_of(test)};
  if (result.outcome.status == launch::Status::timed_out)
    finding.phase = name_of(result.outcome.phase);
  finding.fingerprint = fingerprint_of(finding);
  try {
    // Where a tool failed, no driver has a part in it.
    if (result.outcome.tool.empty()) add_reproducer(test, device, finding);
  } catch (const std::runtime_error& error) {
    finding.notes.push_back(fmt::format("There is no repro.c: {}", error.what()));
  }
  if (device && !device->builds_and_runs_source()) finding.script = script_for(finding, *device);
  if (device) finding.culprit = oracle::producer_or_consumer(*device, result, {}).value_or("");
  return finding;
}

void call_witnesses(oracle::Oracle& oracle, const cases::Case& reduced,
                    std::span<const device::Device> devices, const device::Device& failed,
                    const oracle::DeviceResult& failure, Finding& finding) {
  std::vector<Witness> witnesses;
  std::vector<oracle::Testimony> testimonies;
  for (const device::Device& device : devices) {
    if (device.id == failed.id) continue;
    std::optional<oracle::Examined> examined = oracle.examine(reduced, device);
    if (hang_is_costly(device) && !oracle::uncounted_loops(examined->test).empty()) {
      if (examined->run.status != reference::Status::ran) continue;
      examined =
          oracle::with_limiters(std::move(*examined), oracle.reference_settings(device.target));
      if (!examined) continue;
    }
    const oracle::DeviceResult result = oracle.run(*examined, device);
    // That a kernel builds says nothing of a failure that shows when it runs.
    if (device.builds_only() && is_right(result.verdict) &&
        failure.outcome.phase > launch::Phase::build)
      continue;
    witnesses.push_back({.device = device.id,
                         .name = describe(facts_of(device)),
                         .verdict = result.verdict,
                         .version = differ_in_version(device, failed) ? device.driver_version : "",
                         .family = device.family});
    if (differ_only_in_settings(device, failed)) witnesses.back().same_device = facts_of(device);
    testimonies.push_back({&device, result.verdict});
  }
  finding.witnesses = std::move(witnesses);
  finding.culprit = oracle::producer_or_consumer(failed, failure, testimonies).value_or("");
}

std::vector<Witness> settings_that_pass(const Finding& finding) {
  std::vector<Witness> passing;
  for (const Witness& witness : finding.witnesses)
    if (witness.same_device && is_right(witness.verdict) && finding.failures == finding.runs &&
        settings_of(*witness.same_device) != settings_of(finding.device))
      passing.push_back(witness);
  return passing;
}

VersionRange versions_of(const Finding& finding) {
  std::vector<Witness> versions = {{.device = finding.device.id,
                                    .verdict = finding.verdict,
                                    .version = finding.device.driver_version}};
  std::ranges::copy_if(finding.witnesses, std::back_inserter(versions), [](const Witness& witness) {
    return !witness.version.empty() &&
           (is_right(witness.verdict) || blames_device(witness.verdict));
  });
  if (versions.size() < 2) return {};
  std::ranges::stable_sort(versions, [](const Witness& a, const Witness& b) {
    return strverscmp(a.version.c_str(), b.version.c_str()) < 0;
  });
  const auto passes = [](const Witness& witness) { return is_right(witness.verdict); };
  const auto own = std::ranges::find(versions, finding.device.id, &Witness::device);
  const auto good = std::find_if(std::reverse_iterator(own), versions.rend(), passes);
  const auto fixed = std::find_if(own, versions.end(), passes);
  return {good == versions.rend() ? "" : good->device, good.base()->device,
          fixed == versions.end() ? "" : fixed->device};
}

}  // namespace cldelta::finding
