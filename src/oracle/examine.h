#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "case/case.h"
#include "reference/reference.h"

namespace cldelta::oracle {

/// Where the sub-groups that the reference ran a kernel with come from.
struct SubGroupBasis {
  bool was_asked = false;                   ///< A device was asked about this kernel and launch.
  std::optional<launch::SubGroups> layout;  ///< What the device has, if that is known.
  std::vector<std::uint32_t> tried_sizes;   ///< Otherwise, those that it ran with in turn.
  /// It has a fault with some of those. The run is that of another, with a doubt that says so.
  bool is_partly_invalid = false;
};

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
  SubGroupBasis sub_groups;
  /// The case's [expect] is right for other sub-groups than these, and so says nothing here.
  bool expects_other_sub_groups = false;
};

/// Runs the reference, and no device. The case must have been parsed for `settings.target`, or for
/// a target that parses it alike; Oracle::examine sees to that. Safe in any thread.
Examined examine(cases::Case test, const reference::Settings& settings = {});

/// For a kernel whose sub-groups no device has told: with each common size, or the required one.
/// It is invalid only if it has a fault with all of them.
Examined examine_for_common_sub_groups(const cases::Case& test, reference::Settings settings);

/// Makes all that a run allows the case's [expect]: buffers, printed text, and the sub-groups for
/// which they hold.
void set_expect(cases::Case& test, const reference::Run& run);

/// Whether the reference ran it to the end and has no doubt, so that any failure is a device's.
bool is_beyond_doubt(const Examined& examined);

}  // namespace cldelta::oracle
