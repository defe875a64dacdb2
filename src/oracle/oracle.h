#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "case/recording.h"
#include "device/device.h"
#include "oracle/examine.h"
#include "oracle/gpu.h"
#include "oracle/result.h"

namespace cldelta::device {
class Pool;
struct Request;
}  // namespace cldelta::device

namespace cldelta::oracle {

struct Settings {
  /// For each build, and for each launch; a launch of many steps gets more.
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  std::vector<reference::FaultKind> overlooked;  ///< --allow
  /// Launch invalid kernels too, and on a GPU those whose validity is unknown.
  bool run_invalid = false;
  bool keep_hung_gpu = false;  ///< Go on using a GPU after a kernel has hung on it.
  std::uint64_t step_limit = reference::Settings{}.step_limit;
  HangWatcher* hang_watcher = nullptr;            ///< Must outlive the oracle.
  std::optional<reference::Tolerance> tolerance;  ///< --tolerance
  bool allows_harmless = false;                   ///< --allow harmless
};

/// How much care one run takes.
struct Attempt {
  bool fresh_worker = false;
  /// Take a timeout for a hang at once, without the control kernel and the longer retry. For
  /// candidates whose verdict is confirmed later.
  bool hasty = false;
  /// In place of the settings'. A GPU would be lost to a hasty launch that timed out, so there
  /// this does not shorten one.
  std::optional<std::chrono::milliseconds> timeout;
};

/// How a failure held up when its exact text was run again.
struct Confirmation {
  Examined examined;    ///< What was run: the case parsed again from the text of its case file.
  DeviceResult result;  ///< Of a run that failed in the same way; if none did, of the last.
  unsigned failures = 0;
  unsigned runs = 0;
};

struct Counts {
  std::uint64_t builds = 0;
  std::uint64_t kernels_compiled = 0;  ///< A build counts once for each case's program in it.
  std::uint64_t launches = 0;
};

/// Says who is at fault. Every member is safe in any thread, blocks while devices work, and lets
/// process::Cancelled through. No case reaches a device that the rules keep it from: an invalid one
/// is not launched, and a GPU launches only what the reference or Oclgrind has passed. A launch
/// that hung a GPU is repeated only with `keep_hung_gpu`.
class Oracle {
 public:
  /// The pool must outlive it.
  Oracle(device::Pool& pool, Settings settings = {});
  ~Oracle();

  /// The whole judgement of any case: the reference once for each target that makes a difference,
  /// then each device, alone. A device is blamed only if a fresh worker fails too. Beyond the
  /// reference, devices are compared with each other, and a single one with its own unoptimized
  /// build. An invalid kernel is built, and not launched. With no device, the reference alone.
  /// What a recording returned is judged too, as the last device's result. `limit` may give
  /// the reference cores, a step limit and a sample; for the last, see large_launch.h.
  CaseResult check(const cases::Case& test, std::span<const device::Device> devices,
                   const std::optional<cases::Recording>& recording = std::nullopt,
                   reference::Settings limit = {});

  /// The case as the device sees it: parsed for its target, with the macros that it defines, the
  /// options that it adds and its sub-groups. Costs a parse, and one build each for open macros and
  /// for sub-groups. `settings` gives the step limit and asks for a trace; the rest is replaced.
  Examined examine(const cases::Case& test, const device::Device& device,
                   reference::Settings settings = {});

  /// Builds the case alone, from its own text if it has one, and launches it. Beyond the reference,
  /// a launch that ends well and that no [expect] judges is `undecided`: see `compare_results`.
  /// A kernel with sub-groups is examined again if the device's are others. A sequence's steps are
  /// judged one by one, each on what the device left, and the first that fails ends it.
  DeviceResult run(const Examined& examined, const device::Device& device,
                   const Attempt& attempt = {});

  /// As `run` for each, but those that can share a build do: as printed trees with prefixed names,
  /// and once only for cases with one program. A build that fails is split. Sharing can hide a
  /// failure or cause one, so see `confirm`.
  std::vector<DeviceResult> run_batch(std::span<const Examined* const> batch,
                                      const device::Device& device, const Attempt& attempt = {});

  /// Parses the case's text again, examines it, and runs it alone `runs` times, each in a fresh
  /// worker, counting the runs that fail as `seen` did.
  Confirmation confirm(const cases::Case& test, const device::Device& device,
                       const DeviceResult& seen, unsigned runs = 1);

  /// What Oclgrind finds wrong with a case that the reference could not run; it is asked by `run`
  /// too. `checked` is false if it is not installed, or could not run the case either. Its
  /// reports can be false, so they only keep a kernel from a GPU, and a device from blame.
  struct SecondOpinion {
    bool checked = false;
    std::optional<reference::Fault> fault;
  };
  SecondOpinion ask_oclgrind(const cases::Case& test);

  /// Runs other tools than the device's own on a text, where its worker runs. Nothing is judged.
  launch::Outcome run_tools(const device::Device& device, std::string source,
                            std::vector<launch::Words> tools, std::chrono::milliseconds timeout);

  /// Whether a trivial kernel runs on the device now.
  bool is_working(const device::Device& device);
  /// Ends the device's idle workers.
  void release(const device::Device& device);
  /// Whether it is a GPU on which a kernel has hung. It then gets no more cases.
  bool is_left_alone(const device::Device& device) const;
  /// Whether the outcome is a GPU's hang that is not to be repeated.
  bool hung_gpu(const device::Device& device, const launch::Outcome& outcome) const;

  const Settings& settings() const;
  /// What the settings ask of the reference, for a caller that runs it without a device.
  reference::Settings reference_settings(lang::Target target = {}) const;
  Counts counts() const;

 private:
  struct State;
  class Batch;
  class Sequence;
  /// `as_step` makes the request that of a sequence's step, which cannot be repeated alone.
  DeviceResult run_as_examined(const Examined& examined, const device::Device& device,
                               const Attempt& attempt,
                               const std::function<void(device::Request&)>& as_step = {});
  DeviceResult run_sequence(const Examined& examined, const device::Device& device,
                            const Attempt& attempt);
  /// In a fresh worker. A crash or a refusal counts only if a trivial kernel runs before and after.
  DeviceResult run_between_controls(const Examined& examined, const device::Device& device);
  DeviceResult run_until_sure(const Examined& examined, const device::Device& device);
  DeviceResult build_invalid(const Examined& invalid, const device::Device& device);
  void compare_with_itself(const Examined& examined, const device::Device& device,
                           DeviceResult& result);
  static bool needs_second_opinion(const Examined& examined);
  SecondOpinion second_opinion(const Examined& examined);

  std::unique_ptr<State> state_;
};

/// Whether it is that device, under that version of its driver.
bool is_recorded_device(const device::Device& device, const cases::Recording& recording);

/// For a failure that shows only in its shared build: one case that holds all of that build.
std::optional<cases::Case> with_neighbours(const cases::Case& test, const SharedBuild& build,
                                           const lang::Target& target);

/// Where two devices' results for a case first differ, in words; nothing if they are equal. Padding
/// is not compared, and all NaNs are equal.
std::optional<std::string> compare_results(const cases::Case& test, const DeviceResult& a,
                                           const DeviceResult& b);

}  // namespace cldelta::oracle
