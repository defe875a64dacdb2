#include "generator/feedback.h"

#include <algorithm>

#include "generator/knowledge.h"
#include "generator/mutation.h"

namespace cldelta::generator {
namespace {

constexpr std::uint64_t fewest_new_combinations = 4;
/// A variant adds to its seed, so a larger or slower one would only give variants that cost more.
constexpr std::size_t most_kept_size = 220;
constexpr std::uint64_t most_kept_steps = 200'000;
/// A new finding is worth this many new combinations.
constexpr std::uint64_t finding_gain = 400;

bool can_be_seed(const Variant& variant) {
  const Trial& trial = variant.trials.front();
  // These keep a kernel from sharing a build, or cost time, and would spread through the pool.
  for (const char* feature : {"options", "pragma", "out-of-order", "large-buffer", "sequence"})
    if (has_all(variant.features, {feature})) return false;
  return trial.run.forks == 0 && trial.run.steps <= most_kept_steps &&
         size_of(trial.test.program) <= most_kept_size;
}

}  // namespace

Feedback::Feedback(Pool pool, Learned& learned)
    : learned_(learned), kept_(pool.seeds.size() - pool.given) {
  std::erase_if(learned_.yields, [](const auto& yield) {
    return mutation_number(yield.first) >= all_mutations().size();
  });
  set_favour(pool);
  pool_ = std::make_shared<const Pool>(std::move(pool));
}

bool Feedback::record(const Variant& variant) {
  std::uint64_t gain = 0;
  for (const std::uint64_t combination : variant.combinations)
    gain += learned_.combinations.insert(combination).second;
  Pool pool = *pool_;
  credit(variant, gain, pool);
  const bool is_kept = gain >= fewest_new_combinations && can_be_seed(variant);
  if (is_kept) {
    const Trial& trial = variant.trials.front();
    const std::size_t place = pool.given + kept_++ % most_kept_seeds;
    if (place == pool.seeds.size()) pool.seeds.emplace_back();
    pool.seeds[place] = std::make_shared<const Seed>(
        Seed{trial.test, *variant.knowledge, variant.features, size_of(trial.test.program),
             trial.run.steps, false, std::nullopt, trial.run.overlooked});
  }
  pool_ = std::make_shared<const Pool>(std::move(pool));
  return is_kept;
}

void Feedback::reward(const Variant& variant) {
  Pool pool = *pool_;
  credit(variant, finding_gain, pool);
  pool_ = std::make_shared<const Pool>(std::move(pool));
}

void Feedback::credit(const Variant& variant, std::uint64_t gain, Pool& pool) {
  for (const Step& step : variant.steps) {
    if (mutation_number(step.mutation) >= all_mutations().size()) continue;
    Yield& yield = learned_.yields[std::string(step.mutation)];
    yield = {yield.uses + 1, yield.gain + gain};
  }
  set_favour(pool);
}

void Feedback::set_favour(Pool& pool) const {
  Yield all;
  for (const auto& [mutation, yield] : learned_.yields)
    all = {all.uses + yield.uses, all.gain + yield.gain};
  if (all.gain == 0) return;
  // Each mutation starts as if it had been used this often with the mean gain.
  constexpr std::uint64_t prior_uses = 30;
  for (const auto& [mutation, yield] : learned_.yields) {
    const std::uint64_t as_uses = yield.gain * all.uses / all.gain;
    const std::uint64_t percent = 100 * (as_uses + prior_uses) / (yield.uses + prior_uses);
    pool.favour[mutation_number(mutation)] =
        static_cast<unsigned>(std::clamp<std::uint64_t>(percent, 50, 250));
  }
}

}  // namespace cldelta::generator
