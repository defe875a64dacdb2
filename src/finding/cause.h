#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "family/stage.h"
#include "finding/mismatch.h"

namespace cldelta::finding {

/// A call from the case that also fails in a kernel that does nothing else.
struct LoneCall {
  std::string function;
  std::string text;                  ///< With the values of its arguments: "tanh(INFINITY)".
  bool needs_literals = false;       ///< It is right if the compiler cannot see those values.
  std::optional<Mismatch> mismatch;  ///< Of a wrong result.
};

/// The pass that bisection names. It may only expose the bug of a later one.
struct NamedPass {
  enum class Method : std::uint8_t {
    limit,     ///< The case passes if LLVM stops optimizing before this run of it, and not after.
    crash,     ///< The compiler dies in it.
    skipping,  ///< The case passes without it.
  };
  enum class Skip : std::uint8_t { not_tried, one_run, every_run };

  std::string name;
  Method method{};
  unsigned number = 0;  ///< Of that run, for LLVM's -opt-bisect-limit; 0 if it has none.
  Skip skip = Skip::not_tried;
  bool skipping_cures = false;
  std::string ir_before;  ///< Empty where the compiler does not print it, as is the next.
  std::string ir_after;
};

/// Where in the driver a failure comes from, and how that was found.
struct Cause {
  /// What tells the stage.
  enum class Ground : std::uint8_t {
    lone_call,
    drivers_words,  ///< Its messages, or the frames of its stack.
    moment,         ///< The call of OpenCL, or the tool, that failed.
    setting,        ///< The first of `settings`.
    group_size,     ///< It passes with a local size of 1.
    pass,
  };
  /// Why no pass is named.
  enum class Gap : std::uint8_t {
    none,
    out_of_time,
    did_not_repeat,
    unsafe_for_gpu,
    no_pass_control,
    fails_without_passes,
    changes_without_passes,  ///< With fewer passes it fails in another way.
  };

  std::optional<family::Stage> stage;
  Ground ground{};
  std::optional<LoneCall> call;
  std::optional<NamedPass> pass;
  Gap gap = Gap::none;
  /// Each cures the case: NAME=VALUE for the driver's environment, or a build option.
  std::vector<std::string> settings;
  std::string workaround;  ///< The first of those that also cures the case before its reduction.
};

/// Device ids, from the verdicts of several versions of one driver. Each is empty if it is unknown.
struct VersionRange {
  std::string last_good;
  std::string first_bad;
  std::string first_fixed;
};

}  // namespace cldelta::finding
