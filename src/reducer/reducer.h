#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reducer/editing/crop.h"
#include "reducer/failure.h"
#include "reducer/progress.h"

namespace cldelta::process {
class Cancellation;
}
namespace cldelta::generator {
struct Variant;
}

namespace cldelta::reducer {

/// Callbacks are called on the thread that called `reduce`.
struct Settings {
  unsigned jobs = 1;  ///< Builds at once. The result does not depend on it.
  std::optional<std::chrono::milliseconds> budget;
  const process::Cancellation* cancellation = nullptr;
  /// A shell command that must also succeed for a candidate to be kept. The path of the
  /// candidate's case file is its "$1", or if it has none its last argument.
  std::string test_command;
  std::function<void(const Progress&)> on_progress;
  /// Gets each new best case, after it has failed in a build of its own.
  std::function<void(const Failure&)> on_checkpoint;
  /// Called between builds, in any thread; it may block, to give other work a turn. Returns how
  /// long it has blocked in all, which does not count towards the budget.
  std::function<std::chrono::milliseconds()> yield;
};

enum class Ending : std::uint8_t { finished, out_of_time, interrupted, gpu_hung };

/// A large failure after its first cut.
struct CroppedFailure {
  Failure failure;
  Crop crop;
};

struct Reduction {
  Failure reduced;
  Ending ending = Ending::finished;
  /// The reduced case failed in `failures` of `runs` fresh workers. With no failure, nothing held
  /// up and `reduced` is the original; with no run, an interrupt or a hung GPU left no way to ask.
  unsigned failures = 0;
  unsigned runs = 0;
  bool needs_fresh_worker = false;  ///< One that has built other kernels may not show it.
  /// Other faults of the device that candidates met: the smallest case of each, not confirmed.
  std::vector<Failure> others;
  std::vector<std::string> notes;  ///< For the report.
  std::size_t tokens_before = 0;
  std::size_t tokens_after = 0;
  Statistics statistics;
  std::optional<CroppedFailure> cropped;  ///< It stands in for the original in later searches.
};

/// Shrinks a case while it stays valid and fails in the same way. When time runs out or it is
/// cancelled it returns the best case so far; process::Cancelled does not get out. Several
/// reductions may run at once, on one oracle.
Reduction reduce(oracle::Oracle& oracle, const Failure& failure, const Settings& settings = {},
                 Statistics so_far = {});

/// The failure of a sequence, with the steps that it does not need dropped or replaced by their
/// results. Most are then of one launch, which alone can be cropped, and has triggers and
/// workarounds; so call it before `reduce`. Its work is added to `statistics`.
Failure with_fewer_steps(oracle::Oracle& oracle, const Failure& failure, const Settings& settings,
                         Statistics& statistics);

/// The failure of a variant's trial, with those of its mutations undone that it does not need.
Failure without_needless_steps(oracle::Oracle& oracle, const Failure& failure,
                               const generator::Variant& variant, std::size_t trial,
                               const Settings& limits = {});

}  // namespace cldelta::reducer
