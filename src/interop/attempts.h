#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "interop/guesses.h"
#include "reference/reference.h"

namespace cldelta::interop {

/// A guess, and what the reference made of it.
struct Attempt {
  Guess guess;
  cases::Case test;
  reference::Run run;
  std::vector<const lang::Node*> unreached;  ///< Statements, in the order of the source.
  bool stores = false;                       ///< Or prints.
  /// It is valid, but not on a device with small sub-groups.
  bool needs_large_sub_groups = false;

  bool is_valid() const { return run.status == reference::Status::ran; }
};

/// Runs guesses on the reference, and counts the work, so that a search can end after the same
/// guesses on any machine.
class Attempts {
 public:
  /// Both must outlive it.
  Attempts(const Gaps& gaps, const lang::Target& target);

  /// Guessed buffers that the kernel overruns are made longer, if that helps, and a guessed launch
  /// that takes long is cut down.
  Attempt attempt(Guess guess);
  /// The reference's run. Where a trace of all would be dear, it follows one work-item.
  reference::Run run(const cases::Case& test, reference::Settings settings = {});

  /// Whether the fault is an access past a guessed buffer or image.
  bool overruns_guess(const reference::Run& run) const;
  /// Whether the operation at fault is carried out in the other attempt too.
  bool reaches(const reference::Fault& fault, const Attempt& other) const;
  /// The same; but after a race, by several work-items.
  bool meets_again(const reference::Fault& fault, const Attempt& other);

  /// Whether traces cover all work-items, so that `unreached` holds for the launch.
  bool traces_all() const { return traces_all_; }
  std::size_t statements() const { return statements_.size(); }

  /// Gives the next stage of a search that many more attempts, if they are not slow ones.
  /// It gets none if one is known to take too many steps.
  void allow(unsigned attempts, std::uint64_t steps_of_one = 0);
  bool is_spent() const { return attempts_left_ == 0 || work_left_ <= 0; }

 private:
  Attempt attempt_as_is(Guess guess);
  Attempt attempt_briefly(Guess guess);

  const Gaps& gaps_;
  const lang::Target& target_;
  const bool traces_all_;
  std::vector<const lang::Node*> statements_;
  unsigned attempts_left_ = 0;
  std::int64_t work_left_ = 0;
};

}  // namespace cldelta::interop
