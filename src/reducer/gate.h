#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <unordered_set>

#include "reducer/condition.h"
#include "reducer/draft.h"
#include "reducer/labels.h"
#include "reducer/pass.h"
#include "reducer/progress.h"
#include "reducer/size.h"
#include "reducer/standard.h"

namespace cldelta::reducer {

/// A case that is fit for a device.
struct Candidate {
  oracle::Examined examined;
  Size size;
  Labels labels;
  std::uint64_t digest = 0;  ///< Of its text, options, launch and data.
};

/// What stays the same for a whole reduction.
struct Workshop {
  Condition& condition;
  reference::Settings reference;
  Labeller labeller;
  std::unordered_set<std::uint64_t> refused;  ///< Digests of drafts.
  Statistics& statistics;
};

/// Makes candidates from one best case, and lets through only those that are smaller and meet its
/// standard. No device is involved.
class Gate {
 public:
  /// The best case must outlive it.
  Gate(Workshop& workshop, const Candidate& best, const Answer& answer, Medium medium);

  const Subject& subject() const { return subject_; }

  std::optional<Candidate> admit(std::span<const Move* const> moves, bool sweeps);

 private:
  std::optional<Candidate> admit_draft(Draft draft);
  bool keeps_fault(const Candidate& candidate) const;

  Workshop& workshop_;
  const Candidate& best_;
  Medium medium_;
  Subject subject_;
  Standard standard_;
  std::optional<std::size_t> most_open_loops_;  ///< Set where a hang would cost the device.
  std::unordered_set<NodeId> litter_;
};

/// Likewise for a case that says what the best one does in other words, whatever its size. It gets
/// labels of its own.
std::optional<Candidate> admit_rewording(Workshop& workshop, const Candidate& best,
                                         cases::Case test, Medium medium);

}  // namespace cldelta::reducer
