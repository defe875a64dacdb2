#include "reference/all_groups.h"

#include <atomic>
#include <deque>
#include <future>

#include "reference/cores.h"
#include "reference/refusal.h"
#include "reference/sample.h"

namespace cldelta::reference {
namespace {

/// Some milliseconds: enough to tell what the rest will take, and between two reports.
constexpr std::uint64_t pilot_steps = 2'000'000;
/// To copy a byte for a helper and to take it back costs about as much as these steps.
constexpr std::uint64_t steps_per_byte = 1;
/// Shadow state and access logs make a helper's memory about this many times its objects' size.
constexpr std::uint64_t shadow_factor = 12;
constexpr std::uint64_t most_bytes_for_helpers = std::uint64_t{4} << 30;
/// Groups are handed out in this many rounds, since later ones may take longer, and since other
/// runs may have left their cores meanwhile.
constexpr std::uint32_t rounds = 4;

/// Groups from `first` up to `end`.
struct Slice {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

/// Whether a run keeps nothing in which the order of all its groups shows.
bool can_be_split(const Job& job) {
  const Traits& traits = job.code.traits;
  return !traits.has_atomics && !traits.prints && !job.settings.trace && !job.weighs_faults;
}

/// Counts the groups that are done, for Settings::on_progress.
class Odometer {
 public:
  explicit Odometer(const Job& job) : job_(job) {}

  /// `run` is the machine's. Safe in any thread.
  void run_slice(Machine& machine, const Run& run, Slice slice) {
    std::uint64_t told_at = run.steps;
    for (std::uint32_t group = slice.first, told = group; group < slice.end;) {
      machine.run_group(group++);
      if (run.steps - told_at < pilot_steps && group != slice.end) continue;
      told_at = run.steps;
      const std::uint32_t done = done_ += group - std::exchange(told, group);
      if (job_.settings.on_progress) job_.settings.on_progress({done, job_.geometry.group_count()});
    }
  }
  void set(std::uint32_t done) { done_ = done; }

 private:
  const Job& job_;
  std::atomic<std::uint32_t> done_ = 0;
};

/// A thread that runs one slice ahead.
class Helper {
 public:
  Helper(const Job& job, Odometer& odometer, Slice slice)
      : settings_(job.settings), job_(job.with(settings_)) {
    settings_.cancellation = &stop_;
    done_ = std::async(std::launch::async, [this, &odometer, slice] {
      machine_.emplace(job_, run_, nullptr);
      machine_->start();
      odometer.run_slice(*machine_, run_, slice);
    });
  }
  ~Helper() { stop_.cancel(); }
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;

  /// Waits for it. Null if the slice did not run to its end.
  Machine* finish(const process::Cancellation* cancellation) {
    while (done_.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
      if (cancellation && cancellation->is_cancelled()) throw process::Cancelled();
    try {
      done_.get();
      return &*machine_;
    } catch (...) {
      return nullptr;  // The caller's own machine meets it again, or what comes before it.
    }
  }

 private:
  process::Cancellation stop_;
  Settings settings_;
  Job job_;
  Run run_;
  std::optional<Machine> machine_;
  std::future<void> done_;  ///< Last, so that the thread ends before what it uses.
};

}  // namespace

void run_all_groups(const Job& job, Machine& machine, Run& run) {
  const Settings& settings = job.settings;
  const std::uint32_t count = job.geometry.group_count();
  const Cores::Lease own(settings.cores, 1, 1);
  const std::uint64_t grain = settings.cores ? settings.cores->grain() : pilot_steps;
  const bool may_give_up = job.groups == Groups::all_unless_too_long;
  const std::uint64_t pilot =
      may_give_up ? std::min(pilot_steps, job.step_limit() / sample_fraction) : grain;
  std::uint32_t next = 0;
  do machine.run_group(next++);
  while (next < count && run.steps < pilot);
  if (next == count) return;
  const std::uint64_t steps_each = std::max<std::uint64_t>(run.steps / next, 1);
  if (may_give_up && steps_each > job.step_limit() / count) throw PastBudget{};

  const std::uint64_t bytes = machine.memory().bytes();
  const std::uint64_t least_groups = (grain + steps_per_byte * bytes) / steps_each + 1;
  std::uint64_t most_helpers =
      can_be_split(job) ? most_bytes_for_helpers / (shadow_factor * bytes + 1) : 0;
  Odometer odometer(job);
  for (std::uint32_t rounds_left = rounds; next<count; rounds_left -= rounds_left> 1) {
    odometer.set(next);
    const std::uint32_t left = count - next;
    const std::uint64_t slices = std::max<std::uint64_t>(left / least_groups, 1);
    const Cores::Lease lease(settings.cores, 0,
                             static_cast<int>(std::min(most_helpers, slices - 1)));
    const std::uint64_t parts = std::min<std::uint64_t>(slices, (lease.count() + 1) * rounds_left);
    const auto slice = [&, first = next](std::uint64_t i) {
      return Slice{static_cast<std::uint32_t>(first + left * i / parts),
                   static_cast<std::uint32_t>(first + left * (i + 1) / parts)};
    };
    std::deque<Helper> helpers;
    for (unsigned i = 1; i <= lease.count(); ++i) helpers.emplace_back(job, odometer, slice(i));
    odometer.run_slice(machine, run, slice(0));
    next = slice(0).end;
    for (unsigned i = 1; !helpers.empty(); ++i, helpers.pop_front()) {
      Machine* const ahead = helpers.front().finish(settings.cancellation);
      if (!ahead || !machine.absorb(*ahead)) {
        most_helpers = 0;
        break;
      }
      next = slice(i).end;
    }
  }
}

}  // namespace cldelta::reference
