#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "launch/outcome.h"
#include "oracle/signature.h"
#include "oracle/verdict.h"
#include "reference/judge.h"

namespace cldelta::oracle {

/// What kept a run from having a verdict.
enum class Obstacle : std::uint8_t {
  no_worker,  ///< The driver failed before it saw the case, or the worker was lost.
  sandbox,    ///< The driver made a system call that is forbidden.
  out_of_memory,
  left_alone,     ///< The device is a GPU on which a kernel has hung.
  unchecked,      ///< A kernel of unknown validity was not launched on a GPU.
  unjudged,       ///< The launch ended well, and nothing can judge its results.
  open_results,   ///< The reference cannot say whether the results are allowed.
  contradiction,  ///< The reference and [expect] disagree.
  crashes_clang,
  accepts_ill_formed,  ///< The driver builds source that Clang rejects.
};

/// The program in which a case was built with others.
struct SharedBuild {
  std::shared_ptr<const std::string> source;
  std::string kernel;  ///< The name that the case's kernel has there.
};

/// How much of what a launch produced was held against something.
struct Coverage {
  std::uint64_t outputs = 0;  ///< The cells that the kernel stores to.
  std::uint64_t judged = 0;   ///< Those of them in which a wrong value would have been noticed.
  std::optional<std::uint64_t> largest_ulp_error;  ///< Over the float outputs, if there are any.
  std::uint64_t printed_lines = 0;
  std::uint64_t judged_lines = 0;
  std::optional<reference::Share> sample;  ///< Set if the counts are only of these work-groups.

  bool is_empty() const { return judged == 0 && judged_lines == 0; }
};

/// The first line of printf's text that is wrong, without its newline.
struct PrintedMismatch {
  std::optional<std::string> expected;  ///< None if the device printed a line too many.
  std::optional<std::string> actual;    ///< None if it left one out.
  bool operator==(const PrintedMismatch&) const = default;
};

struct Examined;

/// In place of a device's id, for the results that a captured case holds.
constexpr std::string_view recorded_device_id = "recorded";

/// What one device did with one case.
struct DeviceResult {
  std::string device;  ///< Its id.
  Verdict verdict = Verdict::undecided;
  /// For the user: a short first line, such as "1 of 100 outputs differs", then lines of detail.
  /// Empty for a plain `ok`.
  std::string message;
  /// Empty for `ok`, `permitted`, a wrong result in a buffer, and with an obstacle.
  Signature signature;
  /// `undecided` has a cause in one of these: there was nothing to judge, or there was a verdict,
  /// whose signature stays, and a reason to doubt it.
  std::optional<Obstacle> obstacle;
  std::optional<Verdict> withheld;
  reference::Judgement judgement;  ///< If results were compared.
  cases::Results results;          ///< Empty unless the launch ran to its end.
  /// Of the build if that failed, else of the launch: log, stack, time. Its status is
  /// `skipped` if the device never got the case.
  launch::Outcome outcome;
  std::optional<SharedBuild> shared_build;  ///< Unset if the case was built alone.
  bool seen_once = false;                   ///< The launch hung a GPU, and so was not repeated.
  std::optional<Coverage> coverage;  ///< Set if the launch of a kernel without a fault ended well.
  std::optional<PrintedMismatch> printed_mismatch;
  bool is_suspect = false;  ///< The kernel is beyond the reference, and Oclgrind reports a fault.
  /// Set if the device's sub-groups were others than the case had been examined for: what the
  /// verdict rests on instead.
  std::shared_ptr<const Examined> examined_again;
  bool is_of_compiler = false;  ///< The device only builds, so nothing ran.
  /// In a sequence, from 0: the first step that has this verdict. `outcome` and `judgement` are
  /// then that step's. None for `ok`, and for what concerns no one step, such as the build.
  std::optional<std::size_t> step;
};

/// The signature of `invalid`.
Signature signature_of(reference::FaultKind kind);

/// What reports and stored files give as the signature. For `undecided` it has the cause: "no
/// worker", "hang: launch".
Signature reported_signature(const DeviceResult& result);

/// A result's message with more lines below it. Either may be empty.
std::string with_detail(std::string_view message, std::string_view detail);

/// The same verdict, with the same signature and cause.
bool same_failure(const DeviceResult& a, const DeviceResult& b);

/// What the driver said, for a report: its build log, its last words and the crashing stack.
std::string log_of(const DeviceResult& result);

/// What the reference and the devices made of one case.
struct CaseResult {
  Verdict verdict = Verdict::undecided;
  /// What concerns the case and no one device: why it is invalid, or beyond the reference; what was
  /// overlooked or chosen.
  std::vector<std::string> notes;
  std::optional<reference::Fault> fault;  ///< If invalid.
  std::vector<reference::Fault> faults;   ///< Likewise: see reference::Run::faults.
  reference::Status reference = reference::Status::ran;
  std::vector<DeviceResult> devices;  ///< One for each device asked, in order.
  /// The macros that the source tests and a driver may define, where no device was asked.
  std::vector<std::string> undefined_macros;
  /// With no device: what a device's results would be judged by. Set if the reference ran it.
  std::optional<Coverage> coverage;
  /// Set if the reference ran only some work-groups; `reference` is then `limit`.
  std::optional<reference::Sample> sample;
};

/// Turns `invalid` into `undecided`, for a fault that may come from the launch and not the kernel.
void excuse_kernel(CaseResult& result, const std::string& why);

}  // namespace cldelta::oracle
