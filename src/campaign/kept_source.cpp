#include "campaign/kept_source.h"

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "campaign/jobs.h"
#include "device/pool.h"
#include "finding/title.h"
#include "report/kernel_faults.h"

namespace cldelta::campaign {
namespace {

Examiner examiner_without_device(const Settings& settings, const process::Cancellation* stop) {
  return reference_alone({.overlooked = settings.oracle.overlooked,
                          .cancellation = stop,
                          .allows_harmless = settings.oracle.allows_harmless});
}

class ReferenceCampaign {
 public:
  explicit ReferenceCampaign(const Settings& settings)
      : settings_(settings),
        journal_(settings, Stopwatch()),
        kernels_(study_kept_cases(settings, journal_)) {}
  ~ReferenceCampaign() { stop_.cancel(); }

  history::Campaign run() {
    const std::uint64_t wanted = settings_.count.value_or(UINT64_MAX);
    const history::Shard& shard = journal_.shard();
    while (!is_interrupted() && journal_.seconds_left().value_or(1) > 0 && shard.tests < wanted &&
           error_.empty()) {
      if (const std::uint64_t begun = shard.tests + underway_;
          jobs_.running() < settings_.jobs && begun < wanted)
        start_round(wanted - begun);
      else
        collect();
    }
    stop_.cancel();
    while (jobs_.running() > 0) collect();
    journal_.close({}, !is_interrupted());
    if (!error_.empty()) throw std::runtime_error(error_);
    return journal_.ledger().campaign();
  }

 private:
  bool is_interrupted() const { return settings_.interrupt && settings_.interrupt->is_cancelled(); }

  void start_round(std::uint64_t most) {
    constexpr std::uint64_t inputs_of_a_round = 64;
    InputRound round = round_numbered(journal_.steering().devices["none"].batches++, kernels_, {});
    round.options.clear();  // No option mends or causes a fault.
    round.size = std::min({most, most_inputs_to_a_round(settings_), inputs_of_a_round});
    place_in_shard(round, journal_.shard());
    journal_.shard().variants_begun += round.size;
    underway_ += round.size;
    const auto result = std::make_shared<RoundResult>();
    jobs_.start(
        [this, round, result] { *result = examine_round(round, examine_); },
        [this, round, result](const Jobs::Ending& ending) {
          underway_ -= round.size;
          if (!ending.error.empty()) error_ = ending.error;
          history::Shard& shard = journal_.shard();
          shard.time["testing"] += ending.seconds;
          shard.tests += result->valid.size();
          if (!result->valid.empty())
            shard.kept_source.value().kernels.insert(result->valid.front().examined.test.name);
          record_faults(journal_, *result);
        });
  }

  void collect() {
    jobs_.collect(std::chrono::milliseconds(200));
    journal_.tick({});
    if (settings_.on_status)
      settings_.on_status(journal_.ledger().campaign(), {.seconds_left = journal_.seconds_left(),
                                                         .tests_wanted = settings_.count});
  }

  const Settings& settings_;
  process::Cancellation stop_;
  Journal journal_;
  const Examiner examine_ = examiner_without_device(settings_, &stop_);
  const KeptKernels kernels_;
  std::uint64_t underway_ = 0;
  std::string error_;
  Jobs jobs_;  ///< Last, so that its threads end before what they use.
};

}  // namespace

KeptKernels study_kept_cases(const Settings& settings, const Journal& journal) {
  return kept_kernels(settings.kept, settings.input_rules,
                      examiner_without_device(settings, settings.interrupt),
                      [&](const std::string& news) { journal.tell(news); });
}

std::uint64_t most_inputs_to_a_round(const Settings& settings) {
  constexpr std::uint64_t fewest_rounds = 3;
  return std::max<std::uint64_t>(
      settings.count.value_or(UINT64_MAX) / (fewest_rounds * settings.kept.size()), 1);
}

void place_in_shard(InputRound& round, const history::Shard& shard) {
  round.random_seed = shard.random_seed;
  round.index = shard.number + shard.variants_begun * shard.of;
  round.stride = shard.of;
}

bool record_faults(Journal& journal, const RoundResult& round) {
  for (const auto& [id, fault] : round.faults) {
    if (!journal.ledger().campaign().kernel_faults.contains(id))
      journal.tell("found " + report::title_of(fault) +
                   (fault.is_unusual ? ", with an unusual input" : ""));
    journal.ledger().add_kernel_fault(fault);
  }
  journal.shard().tests += round.faulty;
  return round.faulty > 0;
}

void keep_one_failure_of_each_kind(std::vector<Test>& tests, history::DeviceTally& tally) {
  std::vector<const oracle::DeviceResult*> pursued;
  for (Test& test : tests) {
    if (!test.failed || test.result.seen_once) continue;
    const auto is_alike = [&](const oracle::DeviceResult* other) {
      return same_failure(*other, test.result);
    };
    if (std::ranges::none_of(pursued, is_alike)) {
      pursued.push_back(&test.result);
    } else {
      test.failed.reset();
      ++tally.unexamined;
    }
  }
}

history::Campaign run_without_device(const Settings& settings) {
  return ReferenceCampaign(settings).run();
}

}  // namespace cldelta::campaign
