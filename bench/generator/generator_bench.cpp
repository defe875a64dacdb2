// Makes variants of the built-in seeds on one thread, and reports how many are valid at the first
// try, how large they are, how much of their output can be judged, and what they cost.
// usage: generator_bench [COUNT]

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <set>

#include "case/features.h"
#include "case/seeds.h"
#include "frontend/frontend.h"
#include "generator/feedback.h"
#include "lang/printer.h"
#include "reference/judge.h"

namespace cldelta {
namespace {

struct Tally {
  std::size_t first_try = 0;
  std::size_t unrepaired = 0;
  std::size_t trials = 0;
  std::size_t plain = 0;
  double judged = 0;
  std::vector<double> tokens;
  std::vector<double> milliseconds;
  std::set<generator::Feature> features;
};

/// The share of the output cells that a device could get wrong.
double judged_share(const generator::Trial& trial) {
  double cells = 0;
  double judged = 0;
  for (const cases::Expectation& buffer : reference::expectations_of(trial.test, trial.run))
    for (const cases::Allowed& cell : buffer.cells) {
      ++cells;
      judged += cell.kind != cases::Allowed::Kind::any;
    }
  return cells == 0 ? 1 : judged / cells;
}

void count(const generator::Variant& variant, const lang::Target& target, Tally& tally) {
  const generator::Trial& trial = variant.trials.front();
  tally.first_try += variant.tries == 1;
  tally.unrepaired += variant.tries == 1 && variant.repairs == 0;
  tally.trials += variant.trials.size();
  tally.plain += !generator::has_all(variant.features, {"options"}) &&
                 !generator::has_all(variant.features, {"pragma"});
  tally.judged += judged_share(trial);
  tally.features.insert(variant.features.begin(), variant.features.end());
  const auto text =
      frontend::preprocess(lang::print(trial.test.program), trial.test.options, target);
  tally.tokens.push_back(static_cast<double>(text.value().tokens));
}

std::string spread(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  double sum = 0;
  for (const double value : values) sum += value;
  const auto at = [&](std::size_t percent) { return values[(values.size() - 1) * percent / 100]; };
  return fmt::format("median {:.1f}, mean {:.1f}, 10% {:.1f}, 90% {:.1f}, most {:.1f}", at(50),
                     sum / static_cast<double>(values.size()), at(10), at(90), at(100));
}

void measure(std::uint64_t requests, const lang::Target& target, bool with_feedback) {
  generator::Feedback::Learned learned;
  generator::Feedback feedback(generator::make_pool(cases::builtin_seeds(target), target), learned);
  const auto given = feedback.pool();
  Tally tally;
  for (std::uint64_t index = 0; index < requests; ++index) {
    const std::clock_t start = std::clock();
    const auto variant = generator::make_variant(*(with_feedback ? feedback.pool() : given),
                                                 {.random_seed = 1, .index = index});
    tally.milliseconds.push_back(1000.0 * static_cast<double>(std::clock() - start) /
                                 CLOCKS_PER_SEC);
    if (!variant) continue;
    feedback.record(*variant);
    count(*variant, target, tally);
  }
  const auto share = [&](auto part) {
    return static_cast<double>(part) / static_cast<double>(requests);
  };
  fmt::print("{} variants for OpenCL {}, {} feedback\n", requests,
             target.opencl_version >= 300 ? "3.0 with every feature" : "1.2",
             with_feedback ? "with" : "without");
  fmt::print("  valid at the first try     {:.1f}%, or {:.1f}% after repairs\n",
             100 * share(tally.unrepaired), 100 * share(tally.first_try));
  fmt::print("  tokens                     {}\n", spread(tally.tokens));
  fmt::print("  CPU ms, all inputs run     {}\n", spread(tally.milliseconds));
  fmt::print("  inputs for each build      {:.2f}\n", share(tally.trials));
  fmt::print("  output cells judged        {:.1f}%\n", 100 * share(tally.judged));
  fmt::print("  without options or pragmas {:.1f}%\n", 100 * share(tally.plain));
  fmt::print("  reached                    {} features, {} combinations\n", tally.features.size(),
             learned.combinations.size());
}

}  // namespace
}  // namespace cldelta

int main(int argc, char** argv) {
  const std::uint64_t requests = argc > 1 ? std::strtoull(argv[1], nullptr, 10) : 2000;
  if (requests == 0) {
    fmt::print(stderr, "usage: generator_bench [COUNT]\n");
    return 2;
  }
  cldelta::measure(requests, {}, false);
  cldelta::measure(requests, {}, true);
  cldelta::measure(requests, cldelta::cases::with_every_feature({}, {}), false);
}
