#include "campaign/lane.h"

#include <algorithm>
#include <cmath>

#include "case/load.h"
#include "case/source.h"

namespace cldelta::campaign {
namespace {

generator::Pool pool_for(const lang::Target& target, const std::vector<cases::Case>& seeds,
                         const std::vector<std::string>& kept) {
  std::vector<cases::Case> given;
  for (const cases::Case& seed : seeds) given.push_back(cases::retarget(seed, target));
  generator::Pool pool = generator::make_pool(given, target);
  if (kept.empty()) return pool;

  // With the given ones in front again, the pool is never empty, whatever became of the kept.
  for (const std::string& text : kept) given.push_back(cases::parse_case(text, "variant", target));
  pool.seeds = generator::make_pool(given, target).seeds;
  return pool;
}

}  // namespace

Lane::Lane(const device::Device& device, const std::vector<cases::Case>& seeds,
           const std::vector<std::string>& kept)
    : device_(&device), feedback_(pool_for(device.target, seeds, kept)) {}

Batch Lane::begin_batch(std::size_t most) {
  // A build that fails is split in halves, which stops paying when one in a few kernels fails.
  // And sharing can hide a bug, so some batches are of one.
  constexpr double most_to_a_build = 48;
  const double size = ++batches_ % 4 == 0
                          ? 1
                          : std::min({most_to_a_build, batch_seconds() / seconds_per_test_,
                                      0.5 / std::max(build_failure_rate_, 1e-3)});
  Batch batch{.device = device_,
              .pool = feedback_.pool(),
              .request = {.avoided = hazards_.worst()},
              .size = std::clamp<std::size_t>(std::lround(size), 1, most)};
  for (; batch.size > 0 && !untried_seeds_.empty(); --batch.size) {
    batch.seeds.push_back(std::move(untried_seeds_.back()));
    untried_seeds_.pop_back();
  }
  ++running_;
  return batch;
}

void Lane::end_batch(const BatchResult& result, double seconds, double now,
                     const std::optional<std::string>& trouble) {
  --running_;
  seconds_ += seconds;
  for (const Test& test : result.tests) {
    hazards_.observe(test.variant->features, blames_device(test.result.verdict));
    const bool failed_build =
        !test.result.outcome.ok() && test.result.outcome.phase == launch::Phase::build;
    build_failure_rate_ += (failed_build - build_failure_rate_) / 40;
  }
  const double tests = result.tests.size();
  if (tests > 0) seconds_per_test_ += (seconds / tests - seconds_per_test_) * tests / (tests + 12);

  if (!trouble) {
    troubles_ = 0;
    return;
  }
  last_trouble_ = *trouble;
  // A small batch may hold nothing that the device supports, so the first few cost no pause.
  constexpr unsigned free_troubles = 3;
  if (++troubles_ > free_troubles)
    paused_until_ = now + std::min(std::exp2(troubles_ - free_troubles), 300.0);
}

}  // namespace cldelta::campaign
