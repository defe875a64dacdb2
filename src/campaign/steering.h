#pragma once

#include <compare>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "campaign/failure_rates.h"
#include "campaign/pace.h"
#include "finding/same_bug.h"
#include "generator/feedback.h"

namespace cldelta::campaign {

/// Failures of two kinds are taken for two bugs until their reduced cases prove alike.
struct FailureKind {
  std::string family;  ///< Or the component that it shares with others.
  oracle::Verdict verdict{};
  oracle::Signature signature;
  auto operator<=>(const FailureKind&) const = default;
};

inline FailureKind kind_of(const std::string& family, oracle::Verdict verdict,
                           const oracle::Signature& signature) {
  return {finding::component_of(family), verdict, finding::without_function_names(signature)};
}

struct DeviceSteering {
  generator::Feedback::Learned feedback;
  FailureRates failure_rates;
  Pace pace;
  double seconds_testing = 0;
  std::uint64_t batches = 0;
  double seconds_reducing_wrong_results = 0;
  double seconds_reducing_others = 0;
};

/// What is known of one entry beyond its finding.
struct EntrySteering {
  /// Of the variant that it came from, until its first reduction ends.
  std::optional<generator::Features> variant_features;
  /// How many failing tests were counted to it, and how many of those had each feature.
  std::uint64_t sightings = 0;
  std::map<generator::Feature, std::uint64_t> sightings_with;
  /// The triggers of its other forms, since each form has some by accident.
  std::vector<std::vector<finding::Trigger>> other_triggers;
  /// Kinds of failure, other than its own, that proved to be this bug.
  std::set<FailureKind> other_kinds;
};

/// All that a campaign has learned about what to try next. Whatever is put here is stored (see
/// steering_row.h), and no learner keeps anything elsewhere but the seeds, which have their own
/// table. It belongs to one shard: a merge does not read it.
struct Steering {
  std::map<std::string, DeviceSteering> devices;  ///< By id.
  std::map<std::string, EntrySteering> entries;   ///< By id.
  /// Sets of features that many tests once had. Avoiding one that steering made rare would keep
  /// it so.
  std::set<generator::Features> common_sets;
  double seconds_on_hangs = 0;  ///< Of all jobs. They are rationed; see plan.cpp.
};

}  // namespace cldelta::campaign
