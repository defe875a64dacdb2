// Counts the constructs, and the pairs of them, in given kernels and in variants of the built-in
// seeds for a device with every feature. Lists what the variants lack, the most used first.
//
//   constructs_bench VARIANTS PATH...   files or folders of cases, captures or piglit's tests

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <stdexcept>

#include "case/features.h"
#include "case/seeds.h"
#include "constructs.h"
#include "generator/generator.h"
#include "interop/load.h"
#include "lang/printer.h"

namespace cldelta::bench {
namespace {

/// How many programs have each.
using Counts = std::map<std::string, std::size_t>;

struct Census {
  std::size_t programs = 0;
  Counts single;
  Counts pairs;

  void add(const lang::Program& program) {
    const Constructs constructs = constructs_of(program);
    ++programs;
    for (const std::string& construct : constructs.single) ++single[construct];
    for (const std::string& pair : constructs.pairs) ++pairs[pair];
  }
};

/// A program counts once, however many launches of it there are.
Census census_of_files(const std::vector<std::string>& paths) {
  Census census;
  std::set<std::string> seen;
  for (const std::string& path : paths)
    for (const std::string& file : interop::case_files(path)) try {
        const cases::Case test = interop::load_cases(file).front().test;
        if (!test.rejection && seen.insert(lang::print(test.program)).second)
          census.add(test.program);
      } catch (const std::runtime_error& error) {
        fmt::print(stderr, "left out: {}\n", error.what());
      }
  return census;
}

Census census_of_variants(std::uint64_t count) {
  const lang::Target target = cases::with_every_feature({}, {});
  const generator::Pool pool = generator::make_pool(cases::builtin_seeds(target), target);
  Census census;
  for (std::uint64_t index = 0; index < count; ++index)
    if (const auto variant =
            generator::make_variant(pool, {.random_seed = 1, .index = index, .inputs = 1}))
      census.add(variant->trials.front().test.program);
  return census;
}

void compare(std::string_view what, const Counts& given, const Counts& made) {
  std::vector<std::pair<std::string, std::size_t>> lacked;
  double uses = 0;
  double lacked_uses = 0;
  for (const auto& [construct, programs] : given) {
    uses += static_cast<double>(programs);
    if (made.contains(construct)) continue;
    lacked.emplace_back(construct, programs);
    lacked_uses += static_cast<double>(programs);
  }
  fmt::print(
      "{}: {} in the given programs, {} in variants. Variants lack {}, which are {:.1f}% of uses\n",
      what, given.size(), made.size(), lacked.size(), 100 * lacked_uses / uses);
  std::ranges::stable_sort(lacked, std::greater{}, &std::pair<std::string, std::size_t>::second);
  for (const auto& [construct, programs] : lacked) fmt::print("  {:5} {}\n", programs, construct);
}

}  // namespace
}  // namespace cldelta::bench

int main(int argc, char** argv) {
  using namespace cldelta::bench;
  const std::uint64_t count = argc > 2 ? std::strtoull(argv[1], nullptr, 10) : 0;
  if (count == 0) {
    fmt::print(stderr, "usage: constructs_bench VARIANTS PATH...\n");
    return 2;
  }
  const Census given = census_of_files({argv + 2, argv + argc});
  if (given.programs == 0) {
    fmt::print(stderr, "constructs_bench: no program could be read from those paths\n");
    return 2;
  }
  const Census made = census_of_variants(count);
  fmt::print("{} given programs, {} variants\n", given.programs, made.programs);
  compare("constructs", given.single, made.single);
  compare("pairs", given.pairs, made.pairs);
}
