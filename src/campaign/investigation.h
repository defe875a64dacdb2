#pragma once

#include <atomic>
#include <map>
#include <span>

#include "campaign/jobs.h"
#include "campaign/journal.h"
#include "campaign/known_features.h"
#include "campaign/plan.h"
#include "campaign/slices.h"
#include "campaign/triage.h"

namespace cldelta::campaign {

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

  struct Underway {
    std::string device;
    std::shared_ptr<std::atomic<std::size_t>> tokens;
    std::shared_ptr<Slices> slices;
    double budget = 0;
    double seconds_counted = 0;  ///< To the shard's time so far.
  };
  std::map<std::string, Underway> reducing;  ///< By entry.
  std::map<std::string, Origin> origins;     ///< By entry, until its first reduction ends.
  KnownFeatures known_features{journal.ledger().campaign()};
  const corpus::KnownCases known_cases{settings.known};
  std::size_t hangs_underway = 0;  ///< Jobs that confirm or reduce one.

  /// Around each job that confirms or reduces a failure, to count its time to `activity`.
  void begin_job(oracle::Verdict verdict);
  void end_job(oracle::Verdict verdict, const std::string& activity, double seconds);
  /// For the time of a job whose failure proved to be this entry's bug.
  void count_time_if_known(const std::string& id, double seconds) const;
  /// Tells the user, and the generator, of a new finding.
  void announce(const history::Entry& entry, const device::Device& device,
                const Origin& origin) const;
};

}  // namespace cldelta::campaign
