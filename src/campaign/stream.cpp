#include "campaign/stream.h"

#include <algorithm>
#include <cmath>

#include "case/load.h"
#include "case/source.h"

namespace cldelta::campaign {
namespace {

generator::Pool pool_for(const lang::Target& target, const std::vector<cases::Case>& seeds,
                         const std::vector<generator::KeptSeed>& kept,
                         const reference::Settings& allowing) {
  std::vector<cases::Case> given;
  for (const cases::Case& seed : seeds) given.push_back(cases::retarget(seed, target));
  generator::Pool pool = generator::make_pool(given, target, allowing);
  generator::add_kept_seeds(pool, kept);
  return pool;
}

}  // namespace

Stream::Stream(const device::Device& device, const std::vector<cases::Case>& seeds,
               const std::vector<generator::KeptSeed>& kept, DeviceSteering& learned,
               const reference::Settings& allowing)
    : device_(&device),
      learned_(learned),
      feedback_(std::in_place, pool_for(device.target, seeds, kept, allowing), learned.feedback) {}

Stream::Stream(const device::Device& device, KeptKernels kernels, DeviceSteering& learned)
    : device_(&device), learned_(learned), kept_(std::move(kernels)) {}

Batch Stream::batch_of_inputs(std::size_t most) {
  // An input costs far less than the kernel that the pace expects at first.
  constexpr std::size_t fewest_inputs = 12;
  InputRound round = round_numbered(learned_.batches++, kept_, device_->target);
  round.size = std::min(std::max(learned_.pace.kernels_in(batch_seconds()), fewest_inputs), most);
  round.shares_sizes = round.kernel->space.subject().launch().local.empty();
  ++running_;
  return {.device = device_, .size = round.size, .inputs = round};
}

Batch Stream::begin_batch(std::size_t most) {
  if (!kept_.empty()) return batch_of_inputs(most);
  // Sharing can hide a bug, so some batches are of one. These also keep track of what a further
  // input costs.
  const bool is_alone = ++learned_.batches % 4 == 0;
  Batch batch{.device = device_,
              .pool = feedback().pool(),
              .request = {.avoided = learned_.failure_rates.worst(),
                          .inputs = device_->builds_only()
                                        ? 1
                                        : std::max(learned_.pace.inputs(), is_alone ? 2U : 1U)},
              .size = is_alone ? 1 : std::min(learned_.pace.kernels_in(batch_seconds()), most),
              .timeout = learned_.pace.timeout()};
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
  learned_.seconds_testing += seconds;
  for (const Test& test : result.tests)
    learned_.failure_rates.observe(
        test.variant->features, blames_device(test.result.verdict) || learned_.pace.is_slow(test),
        known.held_by(device_->family, test.variant->features));
  learned_.pace.observe(result, seconds);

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
