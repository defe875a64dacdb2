#include "generator/generator.h"

#include <algorithm>
#include <stdexcept>

#include "case/arguments.h"
#include "generator/candidate.h"
#include "generator/combinations.h"
#include "generator/data.h"
#include "generator/feature_names.h"
#include "generator/sequence.h"
#include "generator/vetting.h"

namespace cldelta::generator {
namespace {

constexpr unsigned most_tries = 40;
// Of the variants that can have each. Only kernels with the same options share a build, and a
// sequence shares none.
constexpr unsigned percent_of_later_version = 45;
constexpr unsigned percent_of_relaxed_math = 6;
constexpr unsigned percent_of_sequences = 2;
/// A kernel that takes longer gets no further inputs.
constexpr std::uint64_t most_steps_for_more_inputs = 400'000;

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

/// How a candidate begins.
struct Start {
  const Seed& seed;
  bool is_hollowed = false;
  bool raises_version = false;
  bool relaxes_math = false;
};

/// The reference runs a seed again for each of its variants, so a slow one gets fewer. Steps do not
/// tell how long it takes to follow forks.
unsigned weight_of(const Seed& seed) {
  constexpr std::uint64_t full_weight = 32, steps_at_full_weight = 100'000;
  if (seed.is_builtin) return full_weight;
  if (seed.knowledge.forks) return 1;
  return static_cast<unsigned>(std::clamp<std::uint64_t>(
      full_weight * steps_at_full_weight / (seed.steps + 1), 1, full_weight));
}

const Seed& draw_given_seed(const Pool& pool, Random& random) {
  std::vector<unsigned> weights;
  weights.reserve(pool.given);
  for (std::size_t place = 0; place < pool.given; ++place)
    weights.push_back(weight_of(*pool.seeds[place]));
  return *pool.seeds[random.weighted(weights)];
}

/// As variants are kept, they take the place of the given seeds. The code of the built-in ones is
/// soon exhausted, but a user's is what the campaign is for.
Start draw_start(const Pool& pool, Random& random) {
  const std::size_t kept = pool.seeds.size() - pool.given;
  const auto share_of_kept = static_cast<unsigned>(std::min<std::size_t>(kept, 25));
  const Seed& given = draw_given_seed(pool, random);
  const unsigned share_of_hollowed = given.is_builtin ? 65 : 5;
  const std::size_t kind =
      random.weighted({share_of_hollowed, 100 - share_of_hollowed - share_of_kept, share_of_kept});
  if (kind == 2) return {*pool.seeds[pool.given + random.below(kept)]};
  return {given, kind == 0};
}

bool names(const Features& features, const Feature& feature) {
  return std::ranges::count(features, feature) > 0;
}

/// Decides on the options that code must be grown for. A user's code was written for its own, so
/// it makes way if the request needs others.
void draw_options(Start& start, const Pool& pool, const Feature& sought, const Features& banned,
                  Random& random) {
  const Seed& seed = start.seed;
  if (names(banned, "options")) return;
  const bool wants_later =
      pool.later && !names(seed.features, "later-version") && needs_later_version(sought);
  const bool wants_relaxed = sought == "fast-math" && !names(seed.features, "fast-math");
  start.is_hollowed |= wants_relaxed || (wants_later && !seed.is_builtin);
  start.raises_version = pool.later && (start.is_hollowed || seed.is_builtin) &&
                         !names(banned, "later-version") &&
                         (wants_later || random.chance(percent_of_later_version));
  start.relaxes_math = start.is_hollowed && !names(banned, "fast-math") &&
                       (wants_relaxed || random.chance(percent_of_relaxed_math));
}

const Dialect& dialect_for(const Start& start, const Pool& pool) {
  if (start.raises_version) return *pool.later;
  return start.seed.dialect && !start.is_hollowed ? *start.seed.dialect : pool.usual;
}

Palette palette_for(const Start& start, const Dialect& dialect, Features wanted, Features banned,
                    Random& random) {
  if (start.relaxes_math) wanted.emplace_back("float");
  // Relaxed math leaves few operations on halves with a bound.
  if (start.relaxes_math || (!start.is_hollowed && names(start.seed.features, "fast-math")))
    banned.emplace_back("half");
  return {dialect.target, wanted, std::move(banned), random};
}

/// Takes the steps that must come before any code is grown. False if one of them declines.
bool begin(Candidate& candidate, const Start& start, const Palette& palette, Random& random) {
  if (start.is_hollowed) {
    if (!candidate.mutate("hollow_kernel")) return false;
    candidate.mutate("resize_launch");
    if (random.chance(10)) candidate.mutate(Stage::launch);
  }
  if (start.raises_version && !candidate.mutate("raise_version")) return false;
  if (start.relaxes_math && !candidate.mutate("relax_math")) return false;
  if (start.is_hollowed && random.chance(palette.weight("uneven-groups", 20))) {
    if (random.chance(palette.weight("dimensions", 40))) candidate.mutate("reshape_launch");
    candidate.mutate("shorten_launch");
  }
  return true;
}

/// Takes the other steps of a candidate: code is grown, then altered, then given its setting.
void shape(Candidate& candidate, bool starts_empty, Random& random) {
  std::size_t goal = random.chance(2) ? random.between(400, 1000) : random.between(50, 170);
  bool must_grow = starts_empty || random.chance(65);
  // The reference runs all of a kernel again for each path that an inexact value may take.
  if (candidate.knowledge().forks) {
    goal = 0;
    must_grow = false;
    candidate.mutate("grow_expression");
  }
  for (int rounds = 0; rounds < 12 && (must_grow || size_of(candidate.test().program) < goal);
       ++rounds)
    must_grow = !candidate.mutate(Stage::grow) && must_grow;
  const std::size_t alterations = random.weighted({35, 30, 20, 15}) + (starts_empty ? 0 : 1);
  for (std::size_t count = 0; count < alterations; ++count) candidate.mutate(Stage::alter);
  for (std::size_t count = random.weighted({60, 32, 8}); count > 0; --count)
    candidate.mutate(Stage::launch);
  candidate.complete_source();
}

void add_trials(Variant& variant, const Vetting& vetting, unsigned inputs, Random& random) {
  if (variant.trials.front().run.steps > most_steps_for_more_inputs) return;
  // A program-scope variable would carry one input's results over to the next.
  if (names(variant.features, "sequence") || names(variant.features, "program-scope")) return;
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
    Start start = draw_start(pool, random);
    const Seed& seed = start.seed;
    start.is_hollowed |= conflicts(request, seed.features, banned, random);
    // Any of the wanted features will do, so each has its turn at shaping the whole variant.
    const Feature sought = request.wanted.empty() ? Feature("") : random.pick(request.wanted);
    draw_options(start, pool, sought, banned, random);

    const Dialect& dialect = dialect_for(start, pool);
    const Palette palette = palette_for(start, dialect, request.wanted, banned, random);
    Candidate candidate(pool, dialect, seed, palette, random);
    if (!begin(candidate, start, palette, random)) continue;
    shape(candidate, start.is_hollowed, random);
    const auto suits = [&](const Features& features) {
      return !conflicts(request, features, banned, random) &&
             (request.wanted.empty() || has_any(features, request.wanted));
    };
    const bool is_sequence = palette.permits("sequence") && !candidate.knowledge().forks &&
                             (sought == "sequence" || random.chance(percent_of_sequences));
    Variant variant{.parent = seed.test, .features = features_of(candidate.test()), .tries = tries};
    if (candidate.steps().empty() || (!is_sequence && !suits(variant.features))) continue;

    const Vetting vetting(pool, seed);
    std::optional<Trial> trial = candidate.run_and_repair(vetting);
    if (!trial) continue;
    variant.repairs = candidate.repairs();
    Knowledge knowledge = candidate.knowledge();
    note_dead_code(trial->test.program, trial->run.trace, knowledge);
    variant.knowledge = std::make_shared<const Knowledge>(std::move(knowledge));
    variant.combinations = combinations_of(trial->test.program, trial->run.trace);
    variant.steps = candidate.steps();
    if (is_sequence) {
      trial = with_more_launches(*trial, candidate, vetting, random);
      if (!trial) continue;
      variant.steps.push_back({"add_launches", trial->test});
    }
    if ((is_sequence || variant.repairs > 0) && !suits(variant.features = features_of(trial->test)))
      continue;
    variant.trials.push_back(std::move(*trial));
    add_trials(variant, vetting, request.inputs, random);
    return variant;
  }
  return std::nullopt;
}

}  // namespace cldelta::generator
