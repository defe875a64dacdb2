#pragma once

#include <optional>
#include <string>

#include "case/case.h"
#include "reference/reference.h"

namespace cldelta::oracle {

/// A case together with all that is known about it before a device runs it.
struct Examined {
  /// As devices are to get it: with the local size that the reference chose, if it chose one.
  cases::Case test;
  /// A case that Clang rejects is `invalid`, as ill-formed; one that crashes it, `unsupported`.
  reference::Run run;
  /// Set where the case's [expect] and the reference disagree; says how.
  std::optional<std::string> contradiction;
  /// Set when the source tests macros that a driver may define, and no device was asked.
  bool has_open_macros = false;
  /// Set where the source is good OpenCL C, but not for this target; says what it lacks.
  std::optional<std::string> missing_feature;
};

/// Runs the reference, and no device. The case must have been parsed for `settings.target`, or for
/// a target that parses it alike; Oracle::examine sees to that. Safe in any thread.
Examined examine(cases::Case test, const reference::Settings& settings = {});

/// Whether the reference ran it to the end and has no doubt, so that any failure is a device's.
bool is_beyond_doubt(const Examined& examined);

}  // namespace cldelta::oracle
