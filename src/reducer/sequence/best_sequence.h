#pragma once

#include <optional>

#include "reducer/search/engine.h"

namespace cldelta::reducer {

/// The smallest failing case so far, in a search that began with a sequence.
class BestSequence {
 public:
  /// The last three must outlive it.
  BestSequence(oracle::Examined failing, Answer answer, InterestingnessTest& interesting,
               const EngineSettings& settings, Statistics& statistics);

  /// The case with its run, unless it is less valid or certain than the best.
  std::optional<oracle::Examined> admitted(cases::Case test) const;
  /// Whether the case may go to the device as it is: on a GPU, its loops must be known to end.
  bool is_safe(const oracle::Examined& candidate) const;
  void replace(oracle::Examined smaller, Answer its_answer, Provenance its_provenance);

  oracle::Examined examined;
  Answer answer;
  Provenance provenance;
  InterestingnessTest& interesting;
  const EngineSettings& settings;
  Statistics& statistics;
};

/// Drops steps, or replaces them by their results, while the case still fails. The source stays as
/// it is. If one step is enough, the best is then a case of one launch.
void drop_steps(BestSequence& best);

/// Runs the passes for one launch on one step, and keeps what leaves the whole sequence failing.
void shrink_step(BestSequence& best, std::size_t step);

/// Both in turn, until neither helps or one launch is left.
void shrink_sequence(BestSequence& best);

}  // namespace cldelta::reducer
