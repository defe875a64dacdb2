#include "corpus/regress.h"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <deque>
#include <future>
#include <stdexcept>

#include "interop/load.h"
#include "process/cancellation.h"
#include "report/verdicts.h"

namespace cldelta::corpus {
namespace {

/// Enough to spread the cost of a build thinly, and few enough to split quickly when one fails.
constexpr std::size_t most_files_in_part = 64;

bool is_known_failure(const Record* known) { return known && blames_device(known->verdict); }

Change change_of(oracle::Verdict verdict, const Record* known) {
  if (blames_device(verdict))
    return known && known->verdict == verdict ? Change::still_failing : Change::newly_failing;
  if (!is_right(verdict)) return Change::skipped;
  return is_known_failure(known) ? Change::fixed : Change::passing;
}

/// A device that only builds cannot show that a failure of the running kernel is fixed.
const Record* record_to_compare(const Status& status, const Record& own,
                                const device::Device& device) {
  const Record* known = nearest_record(status, own);
  const bool needs_launch = known && (known->verdict == oracle::Verdict::wrong_result ||
                                      known->verdict == oracle::Verdict::runtime_error);
  return needs_launch && device.builds_only() ? nullptr : known;
}

/// Runs a few files on every device.
class PartRunner {
 public:
  PartRunner(oracle::Oracle& oracle, const Settings& settings, process::OutputFiles& outputs)
      : oracle_(oracle), settings_(settings), outputs_(outputs) {}

  Regression run(std::span<const std::string> files, std::span<const device::Device> devices) && {
    for (const std::string& path : files)
      guarded(path, [&] {
        Status status = read_status(path);
        files_.push_back({path, interop::load_cases(path), status, status});
        for (const interop::Loaded& loaded : files_.back().cases)
          outputs_.protect(loaded.test.files);
      });
    for (const device::Device& device : devices) run_on(device);
    for (File& file : files_) {
      if (devices.empty()) guarded(file.path, [&] { run_on_reference(file); });
      part_.results.insert(part_.results.end(), file.results.begin(), file.results.end());
      if (!settings_.update || file.updated == file.status) continue;
      guarded(file.path, [&] {
        write_status(file.path, file.updated, outputs_);
        part_.updated.push_back(status_path(file.path).string());
      });
    }
    return std::move(part_);
  }

 private:
  struct File {
    std::string path;
    std::vector<interop::Loaded> cases;
    Status status;
    Status updated;
    std::vector<Result> results;
  };

  struct Trial {
    File& file;
    Record record;
    const Record* known;
    oracle::Examined examined;
    std::optional<oracle::DeviceResult> shared;  ///< Its result in a batch.
  };

  template <class Work>
  void guarded(const std::string& path, Work work) {
    try {
      work();
    } catch (const process::Cancelled&) {
      throw;
    } catch (const std::runtime_error& error) {
      part_.problems.push_back({path, error.what()});
    }
  }

  void run_on_reference(File& file) {
    for (const interop::Loaded& loaded : file.cases) {
      const oracle::CaseResult result = oracle_.check(loaded.test, {});
      file.results.push_back(
          {file.path, loaded.test.name, "reference", change_of(result.verdict, nullptr),
           result.verdict,
           result.fault ? result.fault->message : boost::join(report::all_notes(result), "\n"),
           std::nullopt, result.coverage});
    }
  }

  /// A case that is known to crash or hang would only take its neighbours down.
  bool may_share(const Trial& trial) const {
    return !settings_.alone && !trial.file.status.needs_own_build &&
           (!is_known_failure(trial.known) ||
            trial.known->verdict == oracle::Verdict::wrong_result);
  }

  void run_on(const device::Device& device) {
    std::deque<Trial> trials;
    for (File& file : files_)
      guarded(file.path, [&] {
        for (unsigned test = 0; test < file.cases.size(); ++test) {
          const Record record = record_for(finding::facts_of(device), test);
          trials.push_back({file, record, record_to_compare(file.status, record, device),
                            oracle_.examine(file.cases[test].test, device)});
        }
      });
    std::vector<const oracle::Examined*> batch;
    for (const Trial& trial : trials)
      if (may_share(trial)) batch.push_back(&trial.examined);
    std::vector<oracle::DeviceResult> shared = oracle_.run_batch(batch, device);
    auto next = shared.begin();
    for (Trial& trial : trials)
      if (may_share(trial)) trial.shared = std::move(*next++);
    for (Trial& trial : trials) conclude(trial, device, settled(trial, device));
  }

  oracle::DeviceResult settled(const Trial& trial, const device::Device& device) {
    const bool was_shared = trial.shared && trial.shared->shared_build;
    oracle::DeviceResult result =
        trial.shared ? *trial.shared : oracle_.run(trial.examined, device);
    Change change = change_of(result.verdict, trial.known);
    // What a driver has built before can hide a failure, as a shared build can.
    if (change == Change::fixed || (was_shared && result.verdict == oracle::Verdict::undecided)) {
      result = oracle_.run(trial.examined, device, {.fresh_worker = change == Change::fixed});
      change = change_of(result.verdict, trial.known);
    }
    if (change != Change::newly_failing || result.verdict == oracle::Verdict::hang) return result;
    const cases::Case& test = trial.file.cases[trial.record.test].test;
    oracle::DeviceResult alone = std::move(oracle_.check(test, {&device, 1}).devices.front());
    if (is_right(alone.verdict))
      alone.message = oracle::with_detail(
          std::string(name_of(result.verdict)) + " once, but not when it ran again alone",
          alone.message);
    return alone;
  }

  static void conclude(Trial& trial, const device::Device& device, oracle::DeviceResult result) {
    File& file = trial.file;
    const Change change = change_of(result.verdict, trial.known);
    file.results.push_back({file.path, file.cases[trial.record.test].test.name, device.id, change,
                            result.verdict, std::move(result.message),
                            trial.known ? std::optional(*trial.known) : std::nullopt,
                            result.coverage, trial.record});
    if (change == Change::skipped) return;
    trial.record.verdict = result.verdict;
    trial.record.signature = reported_signature(result);
    enter(file.updated, trial.record);
    if (blames_device(result.verdict) && trial.shared && is_right(trial.shared->verdict))
      file.updated.needs_own_build = true;
  }

  oracle::Oracle& oracle_;
  const Settings& settings_;
  process::OutputFiles& outputs_;
  std::deque<File> files_;
  Regression part_;
};

template <class T>
void append_all(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

}  // namespace

std::string_view name_of(Change change) {
  constexpr std::string_view names[] = {"newly-failing", "still-failing", "fixed", "passing",
                                        "skipped"};
  return names[static_cast<unsigned>(change)];
}

void Regression::append(const Regression& more) {
  append_all(results, more.results);
  append_all(problems, more.problems);
  append_all(updated, more.updated);
}

std::size_t Regression::count(Change change) const {
  return std::count_if(results.begin(), results.end(),
                       [&](const Result& result) { return result.change == change; });
}

Regression regress(oracle::Oracle& oracle, std::span<const device::Device> devices,
                   const std::vector<std::string>& files, const Settings& settings,
                   process::OutputFiles& outputs,
                   const std::function<void(const Regression&)>& on_part) {
  Regression all;
  std::deque<std::future<Regression>> running;
  const auto collect = [&] {
    const Regression part = running.front().get();
    running.pop_front();
    all.append(part);
    if (on_part) on_part(part);
  };
  const std::size_t size = std::min(most_files_in_part, files.size() / settings.jobs + 1);
  for (std::span rest(files); !rest.empty();) {
    const auto part = rest.first(std::min(size, rest.size()));
    rest = rest.subspan(part.size());
    // One part more than there are jobs is parsed while the others are on the devices.
    if (running.size() > settings.jobs) collect();
    running.push_back(std::async(std::launch::async, [&, part] {
      return PartRunner(oracle, settings, outputs).run(part, devices);
    }));
  }
  while (!running.empty()) collect();
  return all;
}

}  // namespace cldelta::corpus
