#include "generator/generator.h"

#include <algorithm>
#include <stdexcept>

#include "case/arguments.h"
#include "generator/candidate.h"
#include "generator/combinations.h"
#include "generator/data.h"
#include "generator/feature_names.h"
#include "generator/repair.h"
#include "generator/vetting.h"

namespace cldelta::generator {
namespace {

constexpr unsigned most_tries = 40;
constexpr unsigned most_repairs = 6;
/// A kernel that takes longer gets no further inputs.
constexpr std::uint64_t most_steps_for_more_inputs = 400'000;

const Mutation& mutation_named(std::string_view name) {
  return all_mutations()[mutation_number(name)];
}

bool has_any(const Features& features, const Features& names) {
  return std::any_of(names.begin(), names.end(),
                     [&](const Feature& name) { return has_all(features, {name}); });
}

/// One feature to ban so as to miss a trigger; none if it has only commonplace ones. A builtin on
/// a type costs least to do without.
std::optional<Feature> feature_to_ban(const Features& trigger, Random& random) {
  Features rare;
  Features narrow;
  for (const Feature& feature : trigger) {
    if (is_commonplace(feature)) continue;
    rare.push_back(feature);
    if (feature.operand && lang::find_builtin(feature.name)) narrow.push_back(feature);
  }
  if (!narrow.empty() && random.chance(70)) return random.pick(narrow);
  if (rare.empty()) return std::nullopt;
  return random.pick(rare);
}

/// Whether the features go against the request. For each trigger that they hold, one is banned.
bool conflicts(const Request& request, const Features& features, Features& banned, Random& random) {
  bool conflict = has_any(features, request.without);
  for (const Features& trigger : request.avoided) {
    if (!has_all(features, trigger)) continue;
    std::optional<Feature> feature = feature_to_ban(trigger, random);
    if (!feature) continue;
    banned.push_back(std::move(*feature));
    conflict = true;
  }
  return conflict;
}

struct Start {
  const Seed& seed;
  bool is_hollowed = false;
};

/// As variants are kept, they take the place of the given seeds. The code of the built-in ones is
/// soon exhausted, but a user's is what the campaign is for.
Start draw_start(const Pool& pool, Random& random) {
  const std::size_t kept = pool.seeds.size() - pool.given;
  const auto share_of_kept = static_cast<unsigned>(std::min<std::size_t>(kept, 25));
  const Seed& given = *pool.seeds[random.below(pool.given)];
  const unsigned share_of_hollowed = given.is_builtin ? 65 : 5;
  const std::size_t kind =
      random.weighted({share_of_hollowed, 100 - share_of_hollowed - share_of_kept, share_of_kept});
  if (kind == 2) return {*pool.seeds[pool.given + random.below(kept)]};
  return {given, kind == 0};
}

/// The pool for a seed whose options leave less of the language than the target has.
std::optional<Pool> narrowed_for(const Seed& seed, const Pool& pool) {
  if (!seed.narrowing) return std::nullopt;
  Pool narrower = pool;
  narrower.target = seed.narrowing->target;
  narrower.catalogue = seed.narrowing->catalogue;
  return narrower;
}

/// Takes the steps of a candidate: code is grown, then altered, then given its setting.
void shape(Candidate& candidate, bool starts_empty, Random& random) {
  if (starts_empty) {
    candidate.mutate(mutation_named("hollow_kernel"));
    candidate.mutate(mutation_named("resize_launch"));
    if (random.chance(10)) candidate.mutate(Stage::launch);
  }
  std::size_t goal = random.chance(2) ? random.between(400, 1000) : random.between(50, 170);
  bool must_grow = starts_empty || random.chance(65);
  // The reference runs all of a kernel again for each path that an inexact value may take.
  if (candidate.knowledge().forks) {
    goal = 0;
    must_grow = false;
    candidate.mutate(mutation_named("grow_expression"));
  }
  for (int rounds = 0; rounds < 12 && (must_grow || size_of(candidate.test().program) < goal);
       ++rounds)
    must_grow = !candidate.mutate(Stage::grow) && must_grow;
  const std::size_t alterations = random.weighted({35, 30, 20, 15}) + (starts_empty ? 0 : 1);
  for (std::size_t count = 0; count < alterations; ++count) candidate.mutate(Stage::alter);
  for (std::size_t count = random.weighted({60, 32, 8}); count > 0; --count)
    candidate.mutate(Stage::launch);
  candidate.enable_extensions();
}

/// Runs the candidate, and repairs it while that helps. Nothing if it stays unfit.
std::optional<Trial> run_and_repair(Candidate& candidate, const Vetting& vetting,
                                    unsigned& repairs) {
  for (repairs = 0;; ++repairs) {
    Trial trial = vetting.run(candidate.test(), true);
    if (vetting.objection(trial).empty()) return trial;
    const auto cure = [&](Draft& draft) { return repair(draft, trial.run); };
    if (repairs == most_repairs || !candidate.take_step("repair", cure)) return std::nullopt;
  }
}

void add_trials(Variant& variant, const Vetting& vetting, unsigned inputs, Random& random) {
  if (variant.trials.front().run.steps > most_steps_for_more_inputs) return;
  for (unsigned count = 1; count < inputs; ++count) {
    cases::Case test = variant.trials.front().test;
    launch::Launch launch = cases::standalone_launch(test);
    if (!redraw_inputs(random, test.program, *variant.knowledge, launch)) return;
    cases::set_launch(test, std::move(launch));
    Trial trial = vetting.run(std::move(test), false);
    if (vetting.objection(trial).empty()) variant.trials.push_back(std::move(trial));
  }
}

}  // namespace

void check_request(const Request& request) {
  for (const Feature& feature : request.wanted)
    if (has_all(request.without, {feature}))
      throw std::runtime_error("'" + feature_text(feature) +
                               "' is in both --features and --without; drop one");
}

std::optional<Variant> make_variant(const Pool& pool, const Request& request) {
  Random random(mix(request.random_seed, request.index));
  Features banned = request.without;
  for (unsigned tries = 1; tries <= most_tries; ++tries) {
    const auto [seed, is_hollowed] = draw_start(pool, random);
    const bool is_unfit = conflicts(request, seed.features, banned, random);

    const std::optional<Pool> narrower = narrowed_for(seed, pool);
    const Pool& own_pool = narrower ? *narrower : pool;
    const Palette palette(own_pool.target, request.wanted, banned, random);
    Candidate candidate(own_pool, seed, palette, random);
    shape(candidate, is_unfit || is_hollowed, random);
    const auto suits = [&](const Features& features) {
      return !conflicts(request, features, banned, random) &&
             (request.wanted.empty() || has_any(features, request.wanted));
    };
    Variant variant{.parent = seed.test, .features = features_of(candidate.test()), .tries = tries};
    if (candidate.steps().empty() || !suits(variant.features)) continue;

    const Vetting vetting(pool, seed);
    std::optional<Trial> trial = run_and_repair(candidate, vetting, variant.repairs);
    if (!trial) continue;
    if (variant.repairs > 0 && !suits(variant.features = features_of(trial->test))) continue;
    Knowledge knowledge = candidate.knowledge();
    note_dead_code(trial->test.program, trial->run.trace, knowledge);
    variant.knowledge = std::make_shared<const Knowledge>(std::move(knowledge));
    variant.combinations = combinations_of(trial->test.program, trial->run.trace);
    variant.steps = candidate.steps();
    variant.trials.push_back(std::move(*trial));
    add_trials(variant, vetting, request.inputs, random);
    return variant;
  }
  return std::nullopt;
}

}  // namespace cldelta::generator
