#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

#include "bisect/bisect.h"
#include "campaign/stopwatch.h"
#include "cli/command.h"
#include "cli/common.h"
#include "cli/first_failure.h"
#include "cli/output.h"
#include "finding/rank.h"
#include "finding/title.h"
#include "process/cancellation.h"
#include "report/cause.h"
#include "report/finding_folder.h"

namespace cldelta::cli {
namespace {

/// Of several versions of one driver that fail alike, the newest is bisected.
void put_newest_first(std::vector<device::Device>& devices) {
  for (auto first = devices.begin(); first != devices.end(); ++first)
    for (auto other = first + 1; other != devices.end(); ++other)
      if (other->family == first->family &&
          strverscmp(other->driver_version.c_str(), first->driver_version.c_str()) > 0)
        std::iter_swap(first, other);
}

int run_bisect(const Arguments& arguments) {
  if (arguments.operands().size() != 1)
    throw std::runtime_error("bisect needs one case: cldelta bisect kernel.cl --device pocl");
  const campaign::Stopwatch clock;
  Output output(arguments);
  const std::optional<std::string> folder = arguments.text("output");
  const std::optional<std::chrono::milliseconds> budget = arguments.duration("for");
  const std::vector<interop::Loaded> cases = load_operand(arguments, output);
  if (folder)
    for (const char* name : report::ir_file_names)
      output.files().check(std::filesystem::path(*folder) / name);
  device::Pool pool(pool_settings(arguments));
  oracle::Oracle oracle(pool, oracle_settings(arguments));
  std::vector<device::Device> devices = device::select_devices(pool, device_selection(arguments));
  if (devices.empty())
    throw std::runtime_error("bisect needs a device; `cldelta devices` lists them");
  put_newest_first(devices);

  const std::optional<reducer::Failure> failure = first_failure(oracle, cases, devices, 1, output);
  if (!failure || !blames_device(failure->result.verdict)) {
    report::Json document = report::bisection_json({});
    const oracle::Verdict verdict =
        explain_lack_of_failure(oracle, cases.front().test, devices, output);
    document["verdict"] = name_of(verdict);
    output.finish(document);
    require_a_device(verdict);
    output.note("cldelta: no device is at fault, so there is nothing to bisect");
    return exit_nothing_to_do;
  }

  const device::Device& device = *failure->device;
  finding::Finding found = finding::make_finding(failure->examined, failure->result, &device);
  if (!failure->result.seen_once)
    finding::call_witnesses(oracle, failure->examined.test, devices, device, failure->result,
                            found);
  bisect::Settings settings{.limits = {.cancellation = &process::cancel_on_interrupt()},
                            .wants_ir = [&](const finding::Cause&) { return folder.has_value(); }};
  if (budget) settings.limits.budget = *budget - campaign::as_milliseconds(clock.seconds());
  found.cause = bisect::find_cause(oracle, *failure, settings);

  output.say(fmt::format("{}: {} on {}: {}", failure->examined.test.name, name_of(found.verdict),
                         device.id, title_of(found)));
  for (const std::string& sentence : report::cause_sentences(found)) output.say("  " + sentence);
  if (!found.culprit.empty()) output.say("  " + found.culprit);
  std::vector<std::string> saved;
  if (folder) report::write_ir_files(*folder, found, output.files());
  for (const auto& [name, text] : report::ir_files_of(found))
    output.say("  wrote " + saved.emplace_back(std::filesystem::path(folder.value()) / name));
  if (found.cause->pass && saved.empty())
    output.say(folder ? "  This compiler printed no IR."
                      : "  To save the IR around that pass, give -o DIR.");

  report::Json document = report::bisection_json(found);
  document.update({{"verdict", name_of(found.verdict)},
                   {"device", device.id},
                   {"title", title_of(found)},
                   {"class", name_of(rank_of(found).value())},
                   {"ir", saved},
                   {"seconds", clock.seconds()}});
  output.finish(document);
  return 0;
}

}  // namespace

Command bisect_command() {
  return {"bisect",
          "CASE [FLAG...]",
          "name the stage, pass or setting at fault, and a driver's first bad version",
          "cldelta bisect reduced.cl --device pocl -o cause\n"
          "cldelta bisect reduced.cl --device icd:old/libpocl.so --device icd:new/libpocl.so",
          {{{"output,o", "DIR", "where the IR from before and after the pass goes"},
            {"for", "TIME", "stop after this long, with what is known by then"}},
           device_flags(),
           launch_flags(),
           validity_flags(),
           effort_flags(),
           output_flags()},
          run_bisect};
}

}  // namespace cldelta::cli
