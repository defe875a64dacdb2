#include "campaign/stream.h"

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

Stream::Stream(const device::Device& device, const std::vector<cases::Case>& seeds,
               const std::vector<std::string>& kept)
    : device_(&device), feedback_(pool_for(device.target, seeds, kept)) {}

Batch Stream::begin_batch(std::size_t most) {
  // Sharing can hide a bug, so some batches are of one. These also keep track of what a further
  // input costs.
  const bool is_alone = ++batches_ % 4 == 0;
  Batch batch{.device = device_,
              .pool = feedback_.pool(),
              .request = {.avoided = failure_rates_.worst(),
                          .inputs = std::max(pace_.inputs(), is_alone ? 2U : 1U)},
              .size = is_alone ? 1 : std::min(pace_.kernels_in(batch_seconds()), most),
              .timeout = pace_.timeout()};
  for (; batch.size > 0 && !untried_seeds_.empty(); --batch.size) {
    batch.seeds.push_back(std::move(untried_seeds_.back()));
    untried_seeds_.pop_back();
  }
  ++running_;
  return batch;
}

void Stream::end_batch(const BatchResult& result, double seconds, double now,
                       const std::optional<std::string>& trouble, const KnownFeatures& known) {
  --running_;
  seconds_ += seconds;
  for (const Test& test : result.tests)
    failure_rates_.observe(test.variant->features,
                           blames_device(test.result.verdict) || pace_.is_slow(test),
                           known.held_by(device_->family, test.variant->features));
  pace_.observe(result, seconds);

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
