#pragma once

#include <cstddef>
#include <memory>

#include "case/sequence.h"
#include "reference/reference.h"

namespace cldelta::reference {

/// Takes a sequence's buffers, program-scope variables and doubts from step to step.
class SequenceState {
 public:
  /// Before the first step. The sequence must outlive it.
  explicit SequenceState(const cases::Case& sequence);
  ~SequenceState();

  /// A step on the buffers as they are now. Run it with `inheritance` in its settings.
  struct Next : cases::LoneStep {
    std::size_t step = 0;
    std::shared_ptr<const Inheritance> inheritance;
  };
  Next next() const;

  /// Goes past that step with all that its run allows. The reference must have run it.
  void advance(const Next& done, const Run& run);
  /// Goes past it with what a device returned, which is then certain. Only the reference knows the
  /// variables, and which bytes are still uninitialized.
  void advance(const Next& done, const Run& run, const cases::Results& returned);

  /// Runs the reference on the steps before that one. False if one is invalid or beyond it.
  bool run_up_to(std::size_t step, Settings settings);

  /// The sequence's buffers now, with nominal values. One that was written in part is initialized.
  cases::ByBuffer<cases::NamedBuffer> buffers() const;

 private:
  friend Run run_sequence(const cases::Case& sequence, const Settings& settings);
  void take_variables_and_doubts(const Run& run);

  const cases::Case& sequence_;
  std::size_t next_ = 0;
  std::unique_ptr<Inheritance> all_;  ///< Its buffers are the sequence's.
  cases::ByBuffer<Usage> usage_;
};

/// What `run` does with a sequence: its results are the final ones, with all that any step leaves
/// uncertain. It ends at the first step that is invalid or beyond the reference.
Run run_sequence(const cases::Case& sequence, const Settings& settings);

}  // namespace cldelta::reference
