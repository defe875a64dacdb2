#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "launch/outcome.h"
#include "oracle/verdict.h"
#include "reference/judge.h"

namespace cldelta::oracle {

/// The signature of `undecided` when the driver failed before it saw the case, or the worker was
/// lost.
inline constexpr std::string_view no_worker = "no worker";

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
  /// What stays the same while a failure is reduced, and differs between bugs: a crash's assertion
  /// or top frames, a build log's first error without names and places, an error code, the kind of
  /// fault, the cause of `undecided`. Empty for `ok`, `permitted` and `wrong-result`.
  std::string signature;
  reference::Judgement judgement;  ///< If results were compared.
  cases::Results results;          ///< Empty unless the launch ran to its end.
  /// Of the build if that failed, else of the launch: log, stack, time. Its status is
  /// `skipped` if the device never got the case.
  launch::Outcome outcome;
  std::optional<SharedBuild> shared_build;  ///< Unset if the case was built alone.
};

/// The same verdict, with the same signature.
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
