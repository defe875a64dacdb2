#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "cli/command.h"
#include "cli/common.h"
#include "cli/corpus_files.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "corpus/presentation.h"
#include "interop/load.h"

namespace cldelta::cli {
namespace {

void check_junit_path(const std::string& junit, const std::vector<std::string>& files,
                      process::OutputFiles& outputs) {
  outputs.check(junit);
  // As after `--junit corpus/*.cl`, where the shell has made the first case its value.
  if (interop::has_case_extension(junit))
    throw std::runtime_error(fmt::format(
        "--junit {} names a case; give the report's name first, as in --junit results.xml", junit));
  for (const std::string& file : files)
    if (std::error_code absent; equivalent(corpus::status_path(file), junit, absent))
      throw std::runtime_error(
          fmt::format("--junit {} would replace the status of {}; give another name", junit, file));
}

/// By the values of --allow that their status asks for.
std::map<std::vector<std::string>, std::vector<std::string>> by_allowance(
    const std::vector<std::string>& files) {
  std::map<std::vector<std::string>, std::vector<std::string>> groups;
  for (const std::string& file : files) {
    try {
      groups[corpus::read_status(file).allow].push_back(file);
    } catch (const std::runtime_error&) {
      groups[{}].push_back(file);  // Running it tells what is wrong.
    }
  }
  return groups;
}

int run_regress(const Arguments& arguments) {
  Output output(arguments);
  const std::vector<std::string> files = corpus_files(arguments.operands());
  const std::optional<std::string> junit = arguments.text("junit");
  output.files().protect(files);
  if (junit) check_junit_path(*junit, files, output.files());
  device::Pool pool(pool_settings(arguments));
  const oracle::Settings given = oracle_settings(arguments);
  std::vector<device::Device> devices = device::select_devices(pool, device_selection(arguments));
  const corpus::Settings settings{pool.jobs(), arguments.has("update"), arguments.has("alone")};

  std::optional<Progress> progress(std::in_place);
  std::set<std::string> done;
  progress->set(fmt::format("0 of {} files done", files.size()));
  const auto show = [&](const corpus::Regression& part) {
    progress->interrupt([&] {
      for (const corpus::Problem& problem : part.problems)
        output.note("cldelta: " + problem.message);
      for (const corpus::Result& result : part.results)
        if (const std::string text = describe(result); !text.empty()) output.say(text);
    });
    for (const corpus::Result& result : part.results) done.insert(result.file);
    progress->set(fmt::format("{} of {} files done", done.size(), files.size()));
  };
  corpus::Regression regression;
  std::uint64_t builds = 0;
  for (const auto& [allowed, group] : by_allowance(files)) {
    oracle::Settings allowing = given;
    for (const std::string& name : allowed) allow(allowing, name);
    oracle::Oracle oracle(pool, allowing);
    regression.append(corpus::regress(oracle, devices, group, settings, output.files(), show));
    builds += oracle.counts().builds;
    // The next oracle would not know that a GPU has hung.
    if (std::erase_if(devices, [&](const auto& gpu) { return oracle.is_left_alone(gpu); }) > 0 &&
        devices.empty())
      break;
  }
  progress.reset();
  output.say(summary_of(regression));
  const std::size_t newly_failing = regression.count(corpus::Change::newly_failing);
  if (settings.update)
    output.say(fmt::format("status files updated: {}", regression.updated.size()));
  else if (newly_failing + regression.count(corpus::Change::fixed) > 0)
    output.say("to record this as the known status, run again with --update");
  report::Json document = to_json(regression);
  document["builds"] = builds;
  if (junit) output.files().write(*junit, to_junit(regression), corpus::is_junit_report);
  output.finish(document);

  if (!regression.problems.empty()) return exit_error;
  if (regression.count(corpus::Change::skipped) == regression.results.size())
    throw std::runtime_error("every case was skipped, so nothing was tested");
  return newly_failing > 0 ? 1 : 0;
}

}  // namespace

Command regress_command() {
  return {.name = "regress",
          .usage = "[PATH...] [FLAG...]",
          .summary = "run a corpus: what is fixed, what still fails, what is new",
          .example =
              "cldelta regress\n"
              "cldelta regress corpus --device icd:build/libdriver.so --junit results.xml",
          .flags = {{{"junit", "FILE", "also write the results as JUnit XML"},
                     {"update", "", "record today's verdicts as the known ones"},
                     {"alone", "", "build each case by itself, from its own text"}},
                    device_flags(),
                    validity_flags(),
                    effort_flags(),
                    output_flags()},
          .run = run_regress};
}

}  // namespace cldelta::cli
