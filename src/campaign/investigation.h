#pragma once

#include <atomic>
#include <map>
#include <span>

#include "campaign/hang_ration.h"
#include "campaign/jobs.h"
#include "campaign/journal.h"
#include "campaign/known_features.h"
#include "campaign/triage.h"

namespace cldelta::campaign {

/// Below this novelty, a failure is likelier to be a known bug than a new one.
inline constexpr double familiar = 0.05;

/// What the two stages from a failure to a finding share: see suspects.h and reductions.h.
struct Investigation {
  const Settings& settings;
  Journal& journal;
  Jobs& jobs;
  oracle::Oracle& oracle;
  std::span<const device::Device> devices;
  const process::Cancellation& stop;
  /// Told of each variant that led to a new finding.
  std::function<void(const device::Device&, const generator::Variant&)> reward;
  std::function<double(const device::Device&)> seconds_per_test;

  struct Underway {
    std::string device;
    std::shared_ptr<std::atomic<std::size_t>> tokens;
  };
  std::map<std::string, Underway> reducing;  ///< By entry.
  bool is_testing_over = false;              ///< Once it is, nothing is rationed.
  std::map<std::string, Origin> origins;     ///< By entry, until its first reduction ends.
  KnownFeatures known_features{journal.ledger().campaign()};
  HangRation hangs{std::chrono::duration<double>(settings.oracle.timeout).count()};

  double seconds_testing() const;
  bool can_afford(oracle::Verdict verdict) const;
  /// See KnownFeatures::novelty.
  double novelty_of(const history::Entry& entry) const;
  /// Tells the user, and the generator, of a new finding.
  void announce(const history::Entry& entry, const device::Device& device,
                const Origin& origin) const;
};

}  // namespace cldelta::campaign
