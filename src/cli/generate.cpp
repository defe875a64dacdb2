#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "campaign/inputs.h"
#include "case/source.h"
#include "case/write.h"
#include "cli/command.h"
#include "cli/common.h"
#include "cli/output.h"
#include "cli/seeds.h"
#include "generator/generator.h"
#include "oracle/examine.h"
#include "report/kernel_faults.h"

namespace cldelta::cli {
namespace {

/// After this many indices in a row give nothing, the request is taken to be impossible.
constexpr unsigned most_barren_indices = 25;

/// A device may flush subnormal floats, so [expect] allows that.
lang::Target generated_target() { return {.float_denormals = false}; }

/// The variant's first trial, with its expected results and a line on how it was made.
cases::Case variant_as_case(const generator::Variant& variant) {
  const generator::Trial& trial = variant.trials.front();
  std::string origin = "// Made by:";
  for (const generator::Step& step : variant.steps) origin += fmt::format(" {}", step.mutation);
  cases::Case test = trial.test;
  oracle::set_expect(test, trial.run);
  test.source = std::make_shared<const std::string>(origin + "\n" + cases::source_of(trial.test));
  return test;
}

/// Writes `count` valid inputs, and a case for each fault that was met on the way.
int generate_inputs(const Arguments& arguments, const std::filesystem::path& folder,
                    std::uint64_t count, Output& output) {
  constexpr std::uint64_t inputs_of_a_round = 8;
  const KeptCases kept = chosen_kept_cases(arguments, output);
  for (const generator::KeptCase& one : kept.cases) output.files().protect(one.test.files);
  const campaign::Examiner examine =
      campaign::reference_alone(allowing_settings(arguments, generated_target()));
  const campaign::KeptKernels kernels = campaign::kept_kernels(
      kept.cases, kept.rules, examine, [&](const std::string& news) { output.note(news); });

  const std::uint64_t random_seed = arguments.number("random-seed").value_or(0);
  history::Campaign found;
  std::vector<std::string> files;
  for (std::uint64_t number = 0, barren = 0;
       files.size() < count && barren < most_barren_indices * kernels.size(); ++number) {
    campaign::InputRound round =
        campaign::round_numbered(number, kernels, {.correctly_rounded_divide_sqrt = false});
    round.random_seed = random_seed;
    round.index = number * inputs_of_a_round;
    round.size =
        std::clamp<std::uint64_t>((count - files.size()) / kernels.size(), 1, inputs_of_a_round);
    campaign::RoundResult result = campaign::examine_round(round, examine);
    barren = result.valid.empty() ? barren + 1 : 0;
    for (const auto& [id, fault] : result.faults)
      if (campaign::note_fault(found, fault, ""))
        cases::save_case_text(*fault.case_text, report::file_of(fault, folder), output.files());
    for (auto& [examined, changes] : result.valid) {
      if (examined.run.status == reference::Status::ran && examined.run.doubts.empty())
        oracle::set_expect(examined.test, examined.run);
      files.push_back(folder / fmt::format("input-{}-{:06}.cl", random_seed, files.size()));
      cases::save_case(examined.test, files.back(), output.files());
    }
  }
  output.say(fmt::format("wrote {} {} to {}{}", files.size(),
                         files.size() == 1 ? "input" : "inputs", folder.string(),
                         files.size() < count ? "; all others had a fault" : ""));
  output.say(report::describe_kernel_faults(found, folder));
  output.finish(report::Json{{"random_seed", random_seed},
                             {"files", files},
                             {"kernel_faults", report::kernel_faults_json(found, folder)}});
  return 0;
}

int run_generate(const Arguments& arguments) {
  if (!arguments.operands().empty())
    throw std::runtime_error(fmt::format(
        "generate takes no operand; to start from {0}, give --seeds {0}", arguments.operands()[0]));
  Output output(arguments);
  const std::filesystem::path folder = arguments.required("output");
  arguments.required("count");
  const std::uint64_t count = *arguments.number("count", 1);
  if (arguments.has("keep-source")) return generate_inputs(arguments, folder, count, output);
  generator::Request request{.random_seed = arguments.number("random-seed").value_or(0),
                             .wanted = generator::parse_features(arguments.all("features")),
                             .without = generator::parse_features(arguments.all("without")),
                             .inputs = 1};
  generator::check_request(request);
  const std::vector<cases::Case> seeds = chosen_seeds(arguments);
  for (const cases::Case& seed : seeds) output.files().protect(seed.files);
  // What not every device or test runner takes is written only on request.
  lang::Target portable = generated_target();
  portable.images = false;
  if (!generator::has_all(request.wanted, {"sequence"})) request.without.emplace_back("sequence");
  const generator::Pool pool =
      generator::make_pool(seeds, generator::target_offering(request.wanted, portable));
  for (const std::string& refusal : pool.refusals) output.note(refusal);

  std::vector<std::string> files;
  for (unsigned barren = 0; files.size() < count; ++request.index) {
    const std::optional<generator::Variant> variant = generator::make_variant(pool, request);
    barren = variant ? 0 : barren + 1;
    if (barren == most_barren_indices)
      throw std::runtime_error(
          fmt::format("after {} variants, no more could be made; ask for less with --features and "
                      "--without, or give --seeds that have those features",
                      files.size()));
    if (!variant) continue;
    files.push_back(folder /
                    fmt::format("variant-{}-{:06}.cl", request.random_seed, request.index));
    cases::save_case(variant_as_case(*variant), files.back(), output.files());
  }
  output.say(fmt::format("wrote {} {} to {}", count, count == 1 ? "variant" : "variants",
                         folder.string()));
  output.finish(report::Json{{"random_seed", request.random_seed}, {"files", files}});
  return 0;
}

}  // namespace

Command generate_command() {
  return {
      .name = "generate",
      .usage = "-o DIR --count N [FLAG...]",
      .summary = "write variants of the seeds as case files, with their expected results",
      .example =
          "cldelta generate -o variants --count 100 --random-seed 7\n"
          "cldelta generate -o mine --count 50 --seeds kernels/ --features atomic --without double",
      .flags = {{{"output,o", "DIR", "where to write them"},
                 {"count", "N", "how many"},
                 {"random-seed", "N", "the same number gives the same variants (default: 0)"},
                 {"seeds", "PATH", "start from these cases, not the built-in ones; may be repeated",
                  true},
                 {"features", "LIST", "make only kernels with one of these, such as atomic,goto",
                  true},
                 {"without", "LIST", "make no kernel with any of these", true}},
                kept_source_flags(),
                output_flags()},
      .run = run_generate};
}

}  // namespace cldelta::cli
