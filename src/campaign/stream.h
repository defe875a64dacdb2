#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "campaign/batch.h"
#include "campaign/known_features.h"
#include "campaign/steering.h"
#include "generator/kept_seed.h"

namespace cldelta::campaign {

/// One device's own share of a campaign: its seeds and feedback, its share of the time, how many
/// kernels suit one of its builds, and whether it is well. Times are seconds of the run.
class Stream {
 public:
  /// `kept` are the variants that became seeds in earlier runs. What it learns goes into `learned`.
  /// Throws if the device can take none of the seeds. For `allowing`, see make_pool.
  Stream(const device::Device& device, const std::vector<cases::Case>& seeds,
         const std::vector<generator::KeptSeed>& kept, DeviceSteering& learned,
         const reference::Settings& allowing = {});

  /// For the inputs of kept kernels. It has no feedback.
  Stream(const device::Device& device, KeptKernels kernels, DeviceSteering& learned);

  const device::Device& device() const { return *device_; }
  generator::Feedback& feedback() { return feedback_.value(); }
  /// Seconds that it has had in this run, with a guess for the batches under way.
  double load() const { return seconds_ + running_ * batch_seconds(); }

  /// Has the first batches run these cases unchanged.
  void try_as_they_are(std::vector<cases::Case> seeds) { untried_seeds_ = std::move(seeds); }

  /// The next batch, of at most `most` kernels; of its request, only the features to avoid and the
  /// number of inputs are set.
  Batch begin_batch(std::size_t most);
  /// `trouble` says why no kernel was judged, and pauses the device for longer each time in a row.
  void end_batch(const BatchResult& result, double seconds, double now,
                 const std::optional<std::string>& trouble, const KnownFeatures& known);

  bool is_paused(double now) const { return now < paused_until_; }
  double paused_until() const { return paused_until_; }
  unsigned troubles_in_a_row() const { return troubles_; }
  const std::string& last_trouble() const { return last_trouble_; }

 private:
  /// A long batch spreads a build's fixed cost; a short one lets steering act, which matters most
  /// at the start.
  double batch_seconds() const { return std::clamp(learned_.seconds_testing / 8, 3.0, 15.0); }

  Batch batch_of_inputs(std::size_t most);

  const device::Device* device_;
  DeviceSteering& learned_;
  std::vector<cases::Case> untried_seeds_;
  std::optional<generator::Feedback> feedback_;
  KeptKernels kept_;
  double seconds_ = 0;
  unsigned running_ = 0;
  unsigned troubles_ = 0;
  double paused_until_ = 0;
  std::string last_trouble_;
};

}  // namespace cldelta::campaign
