#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <unordered_set>

#include "reducer/editing/draft.h"
#include "reducer/editing/provenance.h"
#include "reducer/editing/size.h"
#include "reducer/pass.h"
#include "reducer/progress.h"
#include "reducer/search/implementation_defined.h"
#include "reducer/search/interestingness_test.h"
#include "reducer/search/labels.h"
#include "reducer/search/validity.h"

namespace cldelta::reducer {

/// A case that is fit for a device.
struct Candidate {
  oracle::Examined examined;
  Size size;
  Labels labels;
  std::uint64_t digest = 0;  ///< Of its text, options, launch and data.
  Provenance provenance;
};

/// What stays the same for a whole reduction.
struct SearchState {
  InterestingnessTest& interesting;
  reference::Settings reference;
  Labeller labeller;
  std::unordered_set<std::uint64_t> refused;  ///< Digests of drafts.
  Statistics& statistics;
};

/// Makes candidates from one best case, and lets through only those that are smaller and no less
/// valid. No device is involved.
class CandidateMaker {
 public:
  /// The best case must outlive it.
  CandidateMaker(SearchState& state, const Candidate& best, const Answer& answer, Medium medium);

  const Subject& subject() const { return subject_; }

  std::optional<Candidate> make(std::span<const Move* const> moves, bool removes_dead_code);

 private:
  std::optional<Candidate> make_from(Draft draft);
  bool keeps_fault(const Candidate& candidate) const;

  SearchState& state_;
  const Candidate& best_;
  Medium medium_;
  Subject subject_;
  ValidityCheck validity_;
  ImplementationDefinedCheck implementation_defined_;
  std::unordered_set<NodeId> dead_code_;
};

/// Likewise for a case that says what the best one does in other words, whatever its size. It gets
/// labels of its own.
std::optional<Candidate> make_rewording(SearchState& state, const Candidate& best, cases::Case test,
                                        Medium medium, Provenance provenance = {});

}  // namespace cldelta::reducer
