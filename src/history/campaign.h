#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "finding/finding.h"
#include "generator/features.h"
#include "reference/fault.h"

// All that a campaign has done, as plain values.
namespace cldelta::history {

using Counts = std::map<std::string, std::uint64_t>;

struct DeviceTally {
  finding::DeviceFacts device;
  std::uint64_t tests = 0;
  Counts verdicts;                ///< By name; a kernel counts with the gravest of its inputs.
  std::uint64_t known = 0;        ///< Failures that a finding already stood for.
  std::uint64_t unconfirmed = 0;  ///< Failures that did not repeat from their exact text.
  std::uint64_t unexamined = 0;   ///< Failures dropped because too many of their kind waited.
  bool left_alone = false;        ///< A GPU on which a kernel hung.
};

struct Sample {
  double seconds = 0;
  std::uint64_t tests = 0;
  std::uint64_t findings = 0;
};

/// What a campaign that varies only inputs is about.
struct KeptSource {
  std::uint64_t fingerprint = 0;  ///< Of the cases, and of the rules for their inputs.
  std::set<std::string> kernels;  ///< By case name: those that have been judged.
};

/// The work of one `fuzz` folder, over all its runs. A merged campaign has several.
struct Shard {
  std::string id;        ///< Random, so that a merge knows a shard that it has seen.
  bool is_copy = false;  ///< Made by a merge, so not to be resumed.
  std::uint64_t random_seed = 0;
  std::uint64_t number = 0;
  std::uint64_t of = 1;
  std::uint64_t variants_begun = 0;
  std::uint64_t tests = 0;
  double seconds = 0;
  /// The --for of a run that was cut short, and `seconds` when it began; else 0.
  double open_budget = 0;
  double open_budget_start = 0;
  std::map<std::string, DeviceTally> devices;
  Counts features;                     ///< How many tests had each, by name.
  std::map<std::string, double> time;  ///< Seconds of all jobs, by activity.
  double seconds_on_known = 0;  ///< Of those, on confirming and reducing what proved a known bug.
  double driver_cpu_seconds = 0;
  double own_cpu_seconds = 0;
  std::vector<Sample> samples;
  std::vector<std::string> events;  ///< The latest: a changed driver, a paused device.
  /// Of every entry that it has had. By these a merge tells an entry that has since been joined or
  /// dropped from one that only another copy of the folder found.
  std::set<std::string> entry_ids;
  /// Set if it keeps its seeds' source. Its tests are then inputs.
  std::optional<KeptSource> kept_source;
};

/// A confirmed failure.
struct Entry {
  std::string id;  ///< Names its folder, and never changes.
  finding::Finding finding;
  /// False while it may still prove to be a known bug: it then only waits to be reduced.
  bool is_finding = false;
  bool is_reduced = false;
  std::uint64_t reductions = 0;        ///< That ran out of their time.
  double found_at = 0;                 ///< In seconds of its shard.
  std::map<std::string, Counts> hits;  ///< By shard, then by device.
  /// The features of each reduced case that proved to be this bug. Of a GPU's hang, one set: those
  /// that all its kernels had.
  std::vector<generator::Features> reduced_features;
};

/// The faults of one kind on one line of a user's kernel, with the plainest input that shows one.
struct KernelFault {
  std::string id;      ///< Names its file. The same in every shard.
  std::string kernel;  ///< The case's name.
  /// None for a doubt: the kernel may be valid, but its results cannot be judged.
  std::optional<reference::FaultKind> kind;
  std::uint32_t line = 0;
  std::string message;
  std::vector<std::string> changes;  ///< How the input differs from the case.
  /// Every input that showed it is one that the user's program may never give.
  bool is_unusual = false;
  std::shared_ptr<const std::string> case_text;
  Counts hits;  ///< By shard.
};

struct Campaign {
  std::vector<Shard> shards;
  std::map<std::string, Entry> entries;
  std::map<std::string, KernelFault> kernel_faults;
};

/// The shards' sums. Seconds are those of the longest, since shards run side by side.
Shard total_of(const Campaign& campaign);
Counts hits_by_device(const Entry& entry);
std::uint64_t hits_of(const Entry& entry);
/// Those that are findings, oldest first.
std::vector<const Entry*> findings_of(const Campaign& campaign);
/// The same as a reader wants them: new bugs before known ones, and of each the gravest first.
std::vector<const Entry*> ranked_findings_of(const Campaign& campaign);

std::uint64_t hits_of(const KernelFault& fault);
/// Whether `a` shows the fault better: with a usual input, or with fewer changes.
bool is_plainer(const KernelFault& a, const KernelFault& b);
/// Faults before doubts, and usual ones before unusual; then by kernel and line.
std::vector<const KernelFault*> kernel_faults_of(const Campaign& campaign);

}  // namespace cldelta::history
