#include <fmt/core.h>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/command.h"
#include "cli/common.h"
#include "cli/output.h"
#include "corpus/presentation.h"
#include "interop/load.h"
#include "process/files.h"

namespace cldelta::cli {
namespace {

std::vector<std::string> corpus_files(std::vector<std::string> paths) {
  if (paths.empty() && !std::filesystem::is_directory("corpus"))
    throw std::runtime_error(
        "there is no folder `corpus` here; name one, or make it with `cldelta corpus add FINDING`");
  if (paths.empty()) paths = {"corpus"};
  std::vector<std::string> files;
  std::set<std::filesystem::path> seen;
  for (const std::string& path : paths) {
    if (!std::filesystem::exists(path))
      throw std::runtime_error(fmt::format("{}: no such corpus or case", path));
    const std::vector<std::string> found = interop::case_files(path);
    if (found.empty()) throw std::runtime_error(fmt::format("{} holds no case", path));
    for (const std::string& file : found)
      if (seen.insert(std::filesystem::weakly_canonical(file)).second) files.push_back(file);
  }
  return files;
}

int run_regress(const Arguments& arguments) {
  const Output output(arguments);
  const std::vector<std::string> files = corpus_files(arguments.operands());
  const std::optional<std::string> junit = arguments.text("junit");
  if (junit) prepare_to_write(*junit);
  device::Pool pool(pool_settings(arguments));
  oracle::Oracle oracle(pool, oracle_settings(arguments));
  const std::vector<device::Device> devices =
      device::select_devices(pool, device_selection(arguments));
  const corpus::Settings settings{pool.jobs(), arguments.has("update"), arguments.has("alone")};

  const corpus::Regression regression =
      corpus::regress(oracle, devices, files, settings, [&](const corpus::Regression& part) {
        for (const corpus::Problem& problem : part.problems)
          output.note("cldelta: " + problem.message);
        for (const corpus::Result& result : part.results)
          if (const std::string text = describe(result); !text.empty()) output.say(text);
      });
  output.say(summary_of(regression));
  const std::size_t newly_failing = regression.count(corpus::Change::newly_failing);
  if (settings.update)
    output.say(fmt::format("status files updated: {}", regression.updated.size()));
  else if (newly_failing + regression.count(corpus::Change::fixed) > 0)
    output.say("to record this as the known status, run again with --update");
  report::Json document = to_json(regression);
  document["builds"] = oracle.counts().builds;
  output.finish(document);
  if (junit) process::write_file(*junit, to_junit(regression));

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
