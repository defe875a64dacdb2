#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <stdexcept>

#include "case/seeds.h"
#include "generator/catalogue.h"
#include "generator/generator.h"
#include "generator/knowledge.h"
#include "generator/language_version.h"
#include "generator/mutation.h"
#include "generator/trim.h"
#include "lang/build_options.h"
#include "lang/printer.h"
#include "lang/same_tree.h"

namespace cldelta::generator {
namespace {

/// About a quarter of a second, which each of its variants would cost again.
constexpr std::uint64_t most_seed_steps = 50'000'000;

/// Why a case cannot be run; empty if it can.
std::string obstacle_to_running(const cases::Case& test, const lang::Target& target) {
  if (test.rejection)
    return fmt::format("line {}: {}", test.rejection->line, test.rejection->message);
  if (test.launch().global.empty()) return "it has no launch";
  if (!lang::is_printable(test.program)) return "it has code that cannot be rewritten";
  return later_construct(test.program, language_version_of(test, target));
}

std::string obstacle_to_judging(const reference::Run& run) {
  if (run.fault) return "it is invalid: " + run.fault->message;
  if (run.status == reference::Status::limit) return "it runs too long; give it a smaller launch";
  if (run.status != reference::Status::ran) return "the reference cannot run it: " + run.reason;
  return run.doubts.empty() ? "" : "its results cannot be judged: " + run.doubts.front().message;
}

/// Grown code draws warnings.
std::string without_werror(const std::string& options) {
  std::vector<std::string> words = lang::split_options(options);
  return std::erase(words, "-Werror") == 0 ? options : boost::join(words, " ");
}

Dialect dialect_of(const lang::Target& target) {
  return {target, std::make_shared<const Catalogue>(target)};
}

/// Seeds that leave the same target share a catalogue.
std::optional<Dialect> own_dialect(const cases::Case& test, const Pool& pool) {
  const lang::Target target = target_under(test.options, pool.target);
  if (target == pool.usual.target) return std::nullopt;
  if (pool.later && target == pool.later->target) return pool.later;
  for (const std::shared_ptr<const Seed>& seed : pool.seeds)
    if (seed->dialect && seed->dialect->target == target) return seed->dialect;
  return dialect_of(target);
}

}  // namespace

Pool make_pool(const std::vector<cases::Case>& seeds, const lang::Target& target,
               const reference::Settings& allowing) {
  Pool pool{.target = target, .usual = dialect_of(target_under("", target)), .allowing = allowing};
  if (const std::string option = later_version_option(target); !option.empty())
    pool.later = dialect_of(target_under(option, target));
  const reference::Settings settings{.target = target,
                                     .step_limit = most_seed_steps,
                                     .overlooked = allowing.overlooked,
                                     .trace = true,
                                     .allows_harmless = allowing.allows_harmless};
  pool.favour.assign(all_mutations().size(), 100);
  const std::vector<cases::Case> builtin = cases::builtin_seeds(target);
  for (cases::Case test : seeds) {
    test.options = without_werror(test.options);
    std::string obstacle = obstacle_to_running(test, target);
    reference::Run run;
    if (obstacle.empty()) {
      if (std::optional<Trial> lighter = trimmed(test, settings)) {
        test = std::move(lighter->test);
        run = std::move(lighter->run);
      } else {
        run = reference::run(test, settings);
      }
      if (auto cured =
              run.overlooked.empty() || run.fault ? std::nullopt : without_faults(test, settings))
        run = reference::run(test = std::move(*cured), settings);
      obstacle = obstacle_to_judging(run);
    }
    if (!obstacle.empty()) {
      pool.refusals.push_back(fmt::format("{} is no use as a seed: {}", test.name, obstacle));
      continue;
    }
    if (!run.chosen_local_size.empty()) test.launch().local = run.chosen_local_size;
    test.source.reset();
    test.drop_expect();
    const bool is_builtin = std::any_of(
        builtin.begin(), builtin.end(),
        [&](const cases::Case& own) { return lang::same_tree(own.program, test.program); });
    pool.seeds.push_back(std::make_shared<const Seed>(
        Seed{test, study(test, run), features_of(test), size_of(test.program), run.steps,
             is_builtin, own_dialect(test, pool), run.overlooked}));
  }
  pool.given = pool.seeds.size();
  if (pool.seeds.empty()) {
    std::string message = "there is no seed to mutate";
    for (const std::string& refusal : pool.refusals) message += "\n  " + refusal;
    throw std::runtime_error(message);
  }
  return pool;
}

}  // namespace cldelta::generator
