#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "corpus/known_cases.h"
#include "device/select.h"
#include "generator/features.h"
#include "generator/inputs/subject.h"
#include "oracle/oracle.h"
#include "process/cancellation.h"
#include "report/status.h"

namespace cldelta::campaign {

/// Callbacks are called on the thread that called `run`.
struct Settings {
  std::string folder;
  device::Selection devices;
  unsigned jobs = 1;
  oracle::Settings oracle;
  /// Of this run; but a run that was cut short, and had the same budget, is only completed.
  std::optional<std::chrono::milliseconds> budget;
  /// Tests of the whole campaign. Their failures are still confirmed and reduced after the last.
  std::optional<std::uint64_t> count;
  std::optional<std::uint64_t> random_seed;  ///< Left out: the campaign's own, or a new one.
  std::uint64_t shard = 0;
  std::uint64_t shards = 1;
  std::vector<cases::Case> seeds;
  generator::Features wanted;
  generator::Features without;
  /// If there are any, they take the place of the seeds: their source is kept, and only their
  /// inputs vary. That needs no device.
  std::vector<generator::KeptCase> kept;
  generator::InputRules input_rules;
  bool reduce = true;
  corpus::KnownCases::Sources known;  ///< Their bugs are counted, and not reduced again.
  const process::Cancellation* interrupt = nullptr;  ///< Ends the run early, with all saved.

  /// A few times a second.
  std::function<void(const history::Campaign&, const report::Activity&)> on_status;
  /// A new finding, a paused device, a seed that is of no use.
  std::function<void(const std::string&)> on_news;
};

/// Runs or resumes the campaign in a folder, and returns all that it has done so far.
history::Campaign run(const Settings& settings);

}  // namespace cldelta::campaign
