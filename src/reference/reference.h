#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "case/case.h"
#include "case/printout.h"
#include "lang/target.h"
#include "reference/fault.h"
#include "reference/trace.h"

namespace cldelta::process {
class Cancellation;
}

namespace cldelta::reference {

/// What the user lets a float result differ from the nominal one by, where the specification
/// allows less or sets no bound. Any one of the three is enough.
struct Tolerance {
  std::uint64_t ulp = 0;
  double relative = 0;
  double absolute = 0;
};

class Cores;
struct Inheritance;

/// So many of a launch's work-groups.
struct Share {
  std::uint32_t groups = 0;
  std::uint32_t of = 0;
};

struct BufferByte {
  cases::BufferId buffer{};
  std::uint64_t offset = 0;
};

struct Settings {
  lang::Target target;
  /// Of all work-items together. About 400 million steps take a second.
  std::uint64_t step_limit = 4'000'000'000;
  std::vector<FaultKind> overlooked;  ///< Those of --allow.
  bool trace = false;
  std::optional<GlobalId> traced_work_item;  ///< Left out: all of them.
  /// If set, a run that it cuts short throws process::Cancelled.
  const process::Cancellation* cancellation = nullptr;
  /// The device's answer for this kernel and launch. Without one, the reference picks a size.
  std::optional<launch::SubGroups> sub_groups;
  std::optional<Tolerance> tolerance;
  bool lists_faults = false;  ///< Runs an invalid kernel again, past its faults, for Run::faults.
  bool allows_harmless = false;  ///< Does that too, and overlooks them if all are harmless.
  std::shared_ptr<const Inheritance> inheritance;  ///< For a step of a sequence; see sequence.h.
  Cores* cores = nullptr;  ///< If set, a long launch uses the idle ones. The Run is the same.
  std::function<void(Share)> on_progress;  ///< Told what a long launch has done, from any thread.
  /// Of a launch that would take more steps, only a sample runs; see sample.h. At most
  /// `step_limit`.
  std::optional<std::uint64_t> sample_past;
  /// If not, a run that has forks cannot be judged. For a caller that wants no such kernel.
  bool explores_forks = true;
  /// Lets each float sum or product within a larger expression stay unrounded. It is much slower.
  bool contracts_expressions = false;
  std::vector<BufferByte> wanted_bytes;  ///< A sample takes in their writers, the first foremost.
};

enum class Status : std::uint8_t { ran, invalid, unsupported, limit };

/// A reason not to blame a device although the kernel ran without a fault.
struct Doubt {
  enum class Reach : std::uint8_t {
    values,    ///< Differing results may be right.
    validity,  ///< A crash or hang while running may be the kernel's fault too.
    source,    ///< And a compiler may refuse it or crash: the source says what is not modelled.
  };
  Reach reach{};
  lang::NodeId node{};
  std::string message;
};

/// The part of one buffer that the kernel used, in bytes.
struct Usage {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  bool read = false;
  bool written = false;
};

struct Outputs;

/// What the run of a sequence keeps of one step's.
struct StepRun {
  std::vector<std::uint64_t> chosen_local_size;
  std::uint64_t outputs = 0;  ///< As in a Judgement, like `judged`.
  std::uint64_t judged = 0;
};

/// The work-groups that ran, where not all did.
struct Sample {
  Share share;
  std::uint64_t estimated_steps = 0;  ///< Of the whole launch.
  bool misses_wanted_byte = false;    ///< The writer of one was sought, and not found.
  bool is_only_doubt = false;
};

/// What the reference found out about a case.
struct Run {
  Status status = Status::ran;
  std::optional<Fault> fault;     ///< If invalid.
  std::string reason;             ///< If unsupported or at a limit: what it met, by name.
  std::vector<Fault> overlooked;  ///< The first of each kind that the settings overlook.
  /// If invalid, and the settings ask: one of each kind, which is harmless only if all such are.
  std::vector<Fault> faults;
  std::vector<Doubt> doubts;  ///< Generator and reducer reject a kernel that has any.
  std::uint64_t steps = 0;
  std::uint64_t longest_work_item = 0;  ///< In steps.
  std::uint64_t forks = 0;              ///< Places where an uncertain value chose the path.
  /// Set when the case leaves the local size open and the kernel can tell: devices must get this.
  std::vector<std::uint64_t> chosen_local_size;
  std::optional<launch::SubGroups> sub_groups;  ///< Those that it ran with, if the kernel uses any.
  cases::Printout printout;
  cases::Results results;                  ///< Nominal: correctly rounded and unfused.
  cases::ByBuffer<Usage> usage;            ///< Also when invalid, up to the fault.
  Trace trace;                             ///< If asked for; also when invalid, up to the fault.
  std::shared_ptr<const Outputs> outputs;  ///< For judge.h.
  std::shared_ptr<const Inheritance> inheritance;  ///< That of its settings.
  std::vector<StepRun> of_steps;  ///< Of a sequence, up to the step that ended the run.
  /// If set, the run has a doubt that says so, and cells that others may write may hold anything.
  std::optional<Sample> sample;
};

/// What the run did with the buffer that the argument at this position owns; nothing if it owns
/// none.
Usage usage_at(const cases::Case& test, const Run& run, std::uint32_t argument);

/// Validates and executes a case. Safe to call from several threads.
Run run(const cases::Case& test, const Settings& settings = {});

}  // namespace cldelta::reference
