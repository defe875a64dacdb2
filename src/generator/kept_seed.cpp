#include "generator/kept_seed.h"

#include "case/load.h"
#include "case/write.h"
#include "lang/queries.h"

namespace cldelta::generator {
namespace {

using Renumbering = std::unordered_map<NodeId, NodeId>;

/// From ids to places. Implicit conversions have none, since parsing may put in others.
Renumbering places_in(const lang::Program& program) {
  Renumbering places;
  std::uint32_t place = 0;
  lang::walk(program, [&](const Node& node) {
    if (&lang::strip_implicit(node) == &node) places.emplace(node.id, NodeId{++place});
  });
  return places;
}

/// Leaves out what is known of nodes that get no new number.
Knowledge renumbered(const Knowledge& knowledge, const Renumbering& numbers) {
  Knowledge result{.forks = knowledge.forks};
  for (const auto& [from, to] : numbers) {
    if (const Facts* facts = knowledge.find(from)) result.facts.emplace(to, *facts);
    if (knowledge.dead.contains(from)) result.dead.insert(to);
    if (knowledge.steering.contains(from)) result.steering.insert(to);
    if (from == knowledge.item) result.item = to;
    if (from == knowledge.local_item) result.local_item = to;
  }
  return result;
}

}  // namespace

KeptSeed kept_seed_of(const Variant& variant) {
  const cases::Case& test = variant.trials.front().test;
  return {cases::case_text(test), test.name,
          renumbered(*variant.knowledge, places_in(test.program)), size_of(test.program)};
}

void add_kept_seeds(Pool& pool, std::span<const KeptSeed> kept) {
  if (kept.empty()) return;
  // With a seed that is known to be fit, `make_pool` does not throw whatever became of the others.
  std::vector<cases::Case> tests;
  for (const KeptSeed& seed : kept)
    tests.push_back(cases::parse_case(seed.case_text, seed.name, pool.target));
  tests.push_back(pool.seeds.front()->test);
  const std::vector<std::shared_ptr<const Seed>> studied =
      make_pool(tests, pool.target, pool.allowing).seeds;

  auto next = studied.begin();
  for (std::size_t at = 0; at < kept.size() && next != studied.end(); ++at) {
    if ((*next)->test.program.declarations != tests[at].program.declarations) continue;
    Seed seed = **next++;
    if (kept[at].nodes == seed.size) {
      Renumbering ids;
      for (const auto& [id, place] : places_in(seed.test.program)) ids.emplace(place, id);
      seed.knowledge = renumbered(kept[at].knowledge, ids);
    }
    pool.seeds.push_back(std::make_shared<const Seed>(std::move(seed)));
  }
}

}  // namespace cldelta::generator
