#include <fmt/core.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "case/source.h"
#include "case/write.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/seeds.h"
#include "generator/generator.h"
#include "reference/judge.h"

namespace cldelta::cli {
namespace {

/// After this many indices in a row give nothing, the request is taken to be impossible.
constexpr unsigned most_barren_indices = 25;

/// The variant's first trial, with its expected results and a line on how it was made.
cases::Case variant_as_case(const generator::Variant& variant) {
  const generator::Trial& trial = variant.trials.front();
  std::string origin = "// Made by:";
  for (const generator::Step& step : variant.steps) origin += fmt::format(" {}", step.mutation);
  cases::Case test = trial.test;
  test.expectations = reference::expectations_of(trial.test, trial.run);
  test.source = std::make_shared<const std::string>(origin + "\n" + cases::source_of(trial.test));
  return test;
}

int run_generate(const Arguments& arguments) {
  if (!arguments.operands().empty())
    throw std::runtime_error(fmt::format(
        "generate takes no operand; to start from {0}, give --seeds {0}", arguments.operands()[0]));
  Output output(arguments);
  const std::filesystem::path folder = arguments.required("output");
  arguments.required("count");
  const std::uint64_t count = *arguments.number("count", 1);
  generator::Request request{.random_seed = arguments.number("random-seed").value_or(0),
                             .wanted = generator::parse_features(arguments.all("features")),
                             .without = generator::parse_features(arguments.all("without")),
                             .inputs = 1};
  generator::check_request(request);
  const std::vector<cases::Case> seeds = chosen_seeds(arguments);
  for (const cases::Case& seed : seeds) output.files().protect(seed.files);
  // A device may flush subnormal floats, so [expect] allows that.
  const generator::Pool pool = generator::make_pool(seeds, {.float_denormals = false});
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
                output_flags()},
      .run = run_generate};
}

}  // namespace cldelta::cli
