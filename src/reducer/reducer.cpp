#include "reducer/reducer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "case/source.h"
#include "generator/generator.h"
#include "lang/printer.h"
#include "oracle/counted_loops.h"
#include "process/cancellation.h"
#include "reducer/parallel.h"
#include "reducer/search/cropping.h"
#include "reducer/search/device_test.h"
#include "reducer/search/engine.h"
#include "reducer/search/validity.h"

namespace cldelta::reducer {
namespace {

/// If the failure shows in all of the first few runs it is taken for steady; else its rate is
/// measured.
constexpr unsigned runs_to_trust = 4;
constexpr unsigned runs_to_trust_a_death = 2;
constexpr unsigned runs_to_measure = 20;
constexpr unsigned runs_to_confirm = 2;

/// Thrown once the failure's device is left alone.
struct GpuHung {};

class Reducer {
 public:
  /// `user_test` may be null.
  Reducer(oracle::Oracle& oracle, const Failure& failure, const Settings& settings,
          const Deadline& deadline, UserTest* user_test, Reduction begun)
      : oracle_(oracle),
        failure_(failure),
        settings_(settings),
        deadline_(deadline),
        tester_(oracle, failure, deadline_),
        guard_(oracle, tester_, deadline_),
        target_(tester_.reference_settings().target),
        user_test_(user_test),
        reduction_(std::move(begun)) {
    history_.push_back(failure);
    tokens_at_start_ = tokens_ = cases::count_tokens(failure.examined.test, target_);
    tester_.builds = reduction_.statistics.builds;
    tester_.kernels_compiled = reduction_.statistics.kernels_compiled;
  }

  Reduction run() {
    DeviceTest interesting(tester_, guard_, failure_, user_test_, settings_.jobs);
    try {
      require_device();
      search(interesting);
      confirm();
      // Smaller cases failed only in a used worker, so the search has strayed.
      if (reduction_.ending == Ending::finished && went_back_ && reduction_.failures > 0 &&
          !std::exchange(tester_.uses_fresh_workers, true)) {
        went_back_ = false;
        search(interesting);
        confirm();
        tester_.uses_fresh_workers = false;
      }
      // It passed for steady and is not, so candidates were dropped that would have done.
      if (reduction_.ending == Ending::finished && tester_.repeats == 1 &&
          reduction_.failures > 0 && reduction_.failures < reduction_.runs) {
        tester_.allow_for_rate(reduction_.failures, reduction_.runs);
        search(interesting);
        confirm();
      }
    } catch (const process::Cancelled&) {
      reduction_.ending = Ending::interrupted;
      reduction_.failures = reduction_.runs = 0;
    } catch (const GpuHung&) {
      reduction_.ending = Ending::gpu_hung;
      reduction_.failures = reduction_.runs = failure_.result.seen_once;
    }
    reduction_.others = std::move(interesting.others);
    return conclude();
  }

 private:
  /// Without it every case would seem to pass, and the best would be given up.
  void require_device() const {
    if (failure_.device && oracle_.is_left_alone(*failure_.device)) throw GpuHung();
  }

  void search(DeviceTest& interesting) {
    const EngineSettings engine{.reference = tester_.reference_settings(),
                                .on_step = [this](const Improvement& step) { note_step(step); },
                                .on_work = [this](std::string_view pass) { note_work(pass); }};
    try {
      if (history_.size() == 1 && !is_steady()) measure_rate();
      limiters_hide_it_ = tester_.open_loops() == FailureTester::OpenLoops::refuse;
      remove_faults();
      while (!minimize_best(interesting, engine)) measure_rate();
      // Fewer faults are left in a small case, and its buffers may grow.
      if (remove_faults())
        while (!minimize_best(interesting, engine)) measure_rate();
      if (undo_slip(interesting))
        while (!minimize_best(interesting, engine)) measure_rate();
    } catch (const OutOfTime&) {
      reduction_.ending = Ending::out_of_time;
    }
  }

  /// Makes the best case valid, if it has faults that are overlooked and fails without them too.
  bool remove_faults() {
    const Failure& best = history_.back();
    const cases::Case& test = best.examined.test;
    if (!failure_.device || best.examined.run.overlooked.empty() || test.is_sequence() ||
        !lang::is_printable(test.program))
      return false;
    note_work("remove faults");
    const reference::Settings settings = tester_.reference_settings();
    const std::optional<cases::Case> cured = generator::without_faults(test, settings);
    if (!cured) return false;
    oracle::Examined examined = tester_.examine(cases::reparse(*cured, target_), settings);
    Provenance provenance = after_printing(completed(best.provenance, test, target_), test.program,
                                           cured->program, examined.test.program);
    if (!ValidityCheck(best.examined).admits_run(examined.run) ||
        (hang_is_costly(*failure_.device) && !oracle::uncounted_loops(examined.test).empty()))
      return false;
    Answer answer = tester_.run_alone(examined);
    passes_without_faults_ = !answer.fails;
    if (!answer.fails || (user_test_ && !user_test_->accepts(examined))) return false;
    tokens_ = cases::count_tokens(examined.test, target_);
    history_.push_back({std::move(examined), failure_.device, std::move(answer.result),
                        failure_.witness, std::move(provenance)});
    return true;
  }

  /// For a failure of a kernel whose faults were overlooked.
  std::string note_on_faults() const {
    const std::vector<reference::Fault>& left = reduction_.reduced.examined.run.overlooked;
    if (left.empty())
      return "The original has a fault that was overlooked. The reduced kernel is valid and fails "
             "all the same, so the driver is to blame.";
    return fmt::format(
        "The kernel is invalid ({}), and {}. The compiler may be within its rights.",
        name_of(left.front().kind),
        passes_without_faults_ ? "passes once that is mended" : "that could not be mended");
  }

  /// Goes back to before a slip, if there was one, and keeps the bug that it led to among the
  /// others.
  bool undo_slip(DeviceTest& interesting) {
    if (failure_.result.verdict != oracle::Verdict::wrong_result || failure_.witness ||
        failure_.examined.test.is_sequence() || history_.size() < 2 ||
        std::exchange(looked_for_slip_, true))
      return false;
    note_work("same bug?");
    const std::optional<std::size_t> before = guard_.find_slip(history_, settings_.jobs);
    if (!before) return false;
    interesting.others.push_back(std::move(history_.back()));
    history_.resize(*before + 1);
    return true;
  }

  /// False if it must be done again, with more care.
  bool minimize_best(DeviceTest& interesting, EngineSettings engine) {
    // The engine takes its copies before the history changes.
    const Failure& start = history_.back();
    engine.provenance = start.provenance;
    try {
      minimize(start.examined, {true, start.result}, interesting, engine, reduction_.statistics);
      return true;
    } catch (const ControlLostFailure&) {
      return false;
    }
  }

  unsigned count_failures(unsigned runs) {
    std::atomic<unsigned> failures = 0;
    run_in_parallel(runs, settings_.jobs, [&](std::size_t) {
      failures += tester_.run_alone(history_.back().examined).fails;
    });
    return failures;
  }

  bool is_steady() {
    if (!failure_.device || failure_.result.verdict == oracle::Verdict::hang || tester_.repeats > 1)
      return true;
    note_work("measure");
    const unsigned runs = failure_.result.outcome.ok() ? runs_to_trust : runs_to_trust_a_death;
    return count_failures(runs) == runs;
  }

  /// For a failure that has been seen to pass: either a used worker hides it, or it comes and goes.
  void measure_rate() {
    tester_.uses_fresh_workers = true;
    if (is_steady()) return;
    tester_.uses_fresh_workers = false;
    unsigned failures = count_failures(runs_to_measure);
    if (failures == 0) {
      tester_.uses_fresh_workers = true;
      failures = count_failures(runs_to_measure);
    }
    // With no failure at all, repeats would only waste time.
    if (failures > 0) tester_.allow_for_rate(failures, runs_to_measure);
  }

  void note_work(std::string_view pass) const {
    deadline_.check();
    require_device();
    if (settings_.on_progress) settings_.on_progress({tokens_, pass, tester_.builds});
  }

  void note_step(const Improvement& step) {
    tokens_ = step.size.tokens;
    // Printing can add a token or two, which must not make a minimal case longer.
    if (history_.size() == 1 && tokens_ > tokens_at_start_) return;
    // Going back to a large case is not worth holding on to it.
    if (history_.size() > 1 && is_large(history_.back().examined)) history_.pop_back();
    history_.push_back(
        {step.examined, failure_.device, step.answer.result, failure_.witness, step.provenance});
    if (settings_.on_checkpoint) settings_.on_checkpoint(history_.back());
  }

  /// Runs a case in fresh workers, and notes how often it failed.
  bool holds_up(Failure& failure) {
    if (!failure_.device ||
        (failure_.witness && failure_.result.verdict == oracle::Verdict::undecided)) {
      const Deadline none({});
      FailureTester again(oracle_, failure_, none);
      again.uses_fresh_workers = true;
      reduction_.runs = 1;
      reduction_.failures = again.run_alone(failure.examined).fails;
      return reduction_.failures > 0;
    }
    const cases::Case test = tester_.with_evidence(failure.examined);
    const bool is_slow = failure_.result.verdict == oracle::Verdict::hang;
    reduction_.failures = reduction_.runs = 0;
    confirm_more(failure, test, is_slow ? 1 : runs_to_confirm);
    if (!is_slow &&
        (tester_.repeats > 1 || (reduction_.failures > 0 && reduction_.failures < reduction_.runs)))
      confirm_more(failure, test, runs_to_measure - runs_to_confirm);
    return reduction_.failures > 0;
  }

  void confirm_more(Failure& failure, const cases::Case& test, unsigned runs) {
    std::vector<oracle::Confirmation> confirmations(runs);
    run_in_parallel(runs, settings_.jobs, [&](std::size_t at) {
      confirmations[at] = oracle_.confirm(test, *failure_.device, failure_.result);
    });
    tester_.builds += runs;
    tester_.kernels_compiled += runs;
    reduction_.runs += runs;
    for (oracle::Confirmation& confirmation : confirmations) {
      if (!confirmation.failures) continue;
      ++reduction_.failures;
      failure.examined = std::move(confirmation.examined);
      failure.result = std::move(confirmation.result);
    }
  }

  /// Goes back, in ever longer strides, to the last case that fails in a fresh worker.
  void confirm() {
    // A large case takes long to run, and blame for the first one took a fresh worker already.
    if (reduction_.ending == Ending::out_of_time && history_.size() == 1 &&
        is_large(failure_.examined) && oracle::blames_device(failure_.result.verdict)) {
      reduction_.failures = reduction_.runs = 1;
      return;
    }
    if (settings_.on_progress) settings_.on_progress({tokens_, "confirm", tester_.builds});
    for (std::size_t stride = 1; !holds_up(history_.back()) && history_.size() > 1; stride *= 2) {
      require_device();
      history_.resize(history_.size() - std::min(stride, history_.size() - 1));
      went_back_ = true;
    }
  }

  Reduction conclude() {
    reduction_.reduced = std::move(history_.back());
    reduction_.tokens_after = cases::count_tokens(reduction_.reduced.examined.test, target_);
    reduction_.statistics.builds = tester_.builds;
    reduction_.statistics.kernels_compiled = tester_.kernels_compiled;
    reduction_.needs_fresh_worker = tester_.uses_fresh_workers;
    std::vector<std::string>& notes = reduction_.notes;
    if (reduction_.needs_fresh_worker && reduction_.failures > 0 &&
        reduction_.failures == reduction_.runs)
      notes.push_back("It passed in a process that had built other kernels before.");
    if (reduction_.ending == Ending::gpu_hung)
      notes.push_back(
          fmt::format("{} hung the GPU, which got no more work; `reduce --keep-hung-gpu` goes on.",
                      failure_.result.seen_once ? "The kernel is not reduced. It"
                                                : "The reduction ended early. Another kernel"));
    else if (limiters_hide_it_ && !failure_.examined.test.is_sequence())
      notes.push_back(
          "It passes once its loops have limiters, so the GPU got only candidates that need none; "
          "`reduce --keep-hung-gpu` tries the others too.");
    if (reduction_.ending == Ending::interrupted || reduction_.ending == Ending::out_of_time)
      notes.push_back(fmt::format(
          "The reduction {}, so a smaller case is likely.",
          reduction_.ending == Ending::interrupted ? "was interrupted" : "ran out of time"));
    if (failure_.device && !failure_.examined.run.overlooked.empty())
      notes.push_back(note_on_faults());
    if (went_back_) notes.push_back("Smaller cases failed too, but not again in a fresh process.");
    if (failure_.witness && reduction_.reduced.examined.run.status != reference::Status::ran)
      notes.push_back(
          fmt::format("The results of {} were taken for the right ones.", failure_.witness->id));
    return std::move(reduction_);
  }

  oracle::Oracle& oracle_;
  const Failure& failure_;
  const Settings& settings_;
  const Deadline& deadline_;
  FailureTester tester_;
  SlipGuard guard_;
  const lang::Target target_;
  UserTest* user_test_;
  std::vector<Failure> history_;  ///< The original, then each best case.
  std::size_t tokens_at_start_ = 0;
  std::size_t tokens_ = 0;
  bool went_back_ = false;
  bool limiters_hide_it_ = false;
  bool looked_for_slip_ = false;
  bool passes_without_faults_ = false;
  Reduction reduction_;
};

}  // namespace

Reduction reduce(oracle::Oracle& oracle, const Failure& failure, const Settings& settings,
                 Statistics so_far) {
  const Deadline deadline(settings);
  std::optional<UserTest> command = user_test_of(settings, oracle.settings().timeout);
  UserTest* const user_test = command ? &*command : nullptr;

  const lang::Target target = FailureTester(oracle, failure, deadline).reference_settings().target;
  Reduction begun{.tokens_before = cases::count_tokens(failure.examined.test, target),
                  .statistics = std::move(so_far)};
  std::optional<CroppedFailure> cropped;
  try {
    if (is_large(failure.examined) && !failure.examined.test.is_sequence())
      cropped = crop_failure(oracle, failure, settings, deadline, user_test, begun.statistics);
  } catch (const process::Cancelled&) {
    // The search notices it at once, and says so.
  }
  if (!cropped && user_test) user_test->require(failure.examined);
  if (cropped && settings.on_checkpoint) settings.on_checkpoint(cropped->failure);

  Reduction reduction = Reducer(oracle, cropped ? cropped->failure : failure, settings, deadline,
                                user_test, std::move(begun))
                            .run();
  reduction.cropped = std::move(cropped);
  return reduction;
}

}  // namespace cldelta::reducer
