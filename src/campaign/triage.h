#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "campaign/ledger.h"
#include "campaign/lookalikes.h"
#include "corpus/known_cases.h"
#include "generator/variant.h"
#include "reducer/reducer.h"

// The tasks that turn a failure into a finding. They take values and return values.
namespace cldelta::campaign {

/// The variant that a failure came from, while it is still in memory.
struct Origin {
  std::shared_ptr<const generator::Variant> variant;  ///< With only the trial that failed.
  bool can_replay = true;  ///< If not, the variant has only its features and its steps' names.
};

/// Keeps no more of the variant than a failure needs while it waits, which can be for hours.
Origin origin_of(const generator::Variant& variant, std::size_t trial);

/// A failure that was seen once.
struct Suspect {
  reducer::Failure failure;
  Origin origin;
  std::size_t source_size = 0;  ///< Of a hang, from when it begins to wait.
};

inline FailureKind kind_of(const Suspect& suspect) {
  const reducer::Failure& failure = suspect.failure;
  return kind_of(failure.device->family, failure.result.verdict, failure.result.signature);
}

/// With none of the three, the failure did not hold up.
struct Triaged {
  std::optional<std::string> same_as;          ///< The entry that explains it.
  std::optional<finding::Finding> known_case;  ///< That of its bug, from outside the campaign.
  bool is_known_case_reduced = false;
  std::optional<finding::Finding> confirmed;
  Origin origin;
};

/// Only asks whether it is a bug of the campaign, or else one of the known cases.
Triaged recognize(oracle::Oracle& oracle, const Suspect& suspect, std::span<const KnownBug> known,
                  const corpus::KnownCases& known_cases);

/// Unless it is recognized, runs the failure again from its text, in a fresh worker.
Triaged triage(oracle::Oracle& oracle, const Suspect& suspect, std::span<const KnownBug> known,
               const corpus::KnownCases& known_cases);

struct ReductionTask {
  finding::Finding finding;
  const device::Device* device = nullptr;
  std::vector<device::Device> witnesses;
  Origin origin;
  std::vector<KnownBug> known;
  const corpus::KnownCases* known_cases = nullptr;
  Lookalikes lookalikes;       ///< Another form of a finding needs less evidence.
  reducer::Settings settings;  ///< Its budget covers the search for triggers too.
  bool is_last_try = false;    ///< Take the result for final even if time runs out.
};

struct Reduced {
  /// Unset if a known bug explains the case as it stood, or if it did not fail again.
  std::optional<finding::Finding> finding;
  bool is_final = false;
  bool is_interrupted = false;         ///< Nothing was learnt.
  std::optional<std::string> same_as;  ///< The entry that explains the case as it stood.
  std::vector<Suspect> others;         ///< Other faults that the reduction met.
};

Reduced reduce_entry(oracle::Oracle& oracle, const ReductionTask& task);

}  // namespace cldelta::campaign
