#pragma once

#include <memory>
#include <optional>
#include <string>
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

/// What one device did with one case.
struct DeviceResult {
  std::string device;  ///< Its id.
  Verdict verdict = Verdict::undecided;
  /// For the user: a short first line, such as "1 of 100 cells differs", then lines of detail.
  /// Empty for a plain `ok`.
  std::string message;
  Signature signature;  ///< Empty for `ok`, `permitted`, `wrong-result`, and with an obstacle.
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
  reference::Status reference = reference::Status::ran;
  std::vector<DeviceResult> devices;  ///< One for each device asked, in order.
};

/// Turns `invalid` into `undecided`, for a fault that may come from the launch and not the kernel.
void excuse_kernel(CaseResult& result, const std::string& why);

}  // namespace cldelta::oracle
