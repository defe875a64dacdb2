#include "generator/feedback.h"

#include <algorithm>

#include "generator/knowledge.h"
#include "generator/mutation.h"

namespace cldelta::generator {
namespace {

constexpr std::size_t most_kept_seeds = 200;
constexpr std::uint64_t fewest_new_combinations = 4;
/// A variant adds to its seed, so a larger or slower one would only give variants that cost more.
constexpr std::size_t most_kept_size = 220;
constexpr std::uint64_t most_kept_steps = 200'000;
/// A new finding is worth this many new combinations.
constexpr std::uint64_t finding_gain = 400;

bool can_be_seed(const Variant& variant) {
  const Trial& trial = variant.trials.front();
  // These keep a kernel from sharing a build, or cost time, and would spread through the pool.
  for (const char* feature : {"options", "pragma", "out-of-order", "large-buffer"})
    if (has_all(variant.features, {feature})) return false;
  return trial.run.forks == 0 && trial.run.steps <= most_kept_steps &&
         size_of(trial.test.program) <= most_kept_size;
}

}  // namespace

Feedback::Feedback(Pool pool)
    : pool_(std::make_shared<const Pool>(std::move(pool))), yields_(all_mutations().size()) {}

bool Feedback::record(const Variant& variant) {
  std::uint64_t gain = 0;
  for (const std::uint64_t combination : variant.combinations)
    gain += reached_.insert(combination).second;
  Pool pool = *pool_;
  credit(variant, gain, pool);
  const bool is_kept = gain >= fewest_new_combinations && can_be_seed(variant);
  if (is_kept) {
    const Trial& trial = variant.trials.front();
    // Once the pool is full, the oldest makes way.
    const std::size_t place = pool.given + kept_++ % most_kept_seeds;
    if (place == pool.seeds.size()) pool.seeds.emplace_back();
    pool.seeds[place] =
        std::make_shared<const Seed>(Seed{trial.test, *variant.knowledge, variant.features,
                                          size_of(trial.test.program), trial.run.steps});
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
  for (const Step& step : variant.steps)
    if (const std::size_t row = mutation_number(step.mutation); row < yields_.size())
      yields_[row] = {yields_[row].uses + 1, yields_[row].gain + gain};
  Yield all;
  for (const Yield& yield : yields_) all = {all.uses + yield.uses, all.gain + yield.gain};
  if (all.gain == 0) return;
  // Each mutation starts as if it had been used this often with the mean gain.
  constexpr std::uint64_t prior_uses = 30;
  for (std::size_t row = 0; row < yields_.size(); ++row) {
    const std::uint64_t as_uses = yields_[row].gain * all.uses / all.gain;
    const std::uint64_t percent = 100 * (as_uses + prior_uses) / (yields_[row].uses + prior_uses);
    pool.favour[row] = static_cast<unsigned>(std::clamp<std::uint64_t>(percent, 50, 250));
  }
}

}  // namespace cldelta::generator
