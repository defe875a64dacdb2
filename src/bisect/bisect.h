#pragma once

#include <functional>

#include "finding/cause.h"
#include "reducer/reducer.h"

namespace cldelta::bisect {

struct Settings {
  /// Of these it heeds `budget`, `cancellation` and `yield`.
  reducer::Settings limits;
  /// Asked once the rest is known, since a compiler is slow to print its IR. Unset means no.
  std::function<bool(const finding::Cause&)> wants_ir;
  bool needs_fresh_worker = false;  ///< See reducer::Reduction.
  bool is_steady = true;            ///< It failed in every run. If not, a pass would mean nothing.
  /// The failure before its reduction, on which a workaround is tried. May be null.
  const reducer::Failure* original = nullptr;
};

/// Where in its driver a failure comes from. The failure must blame its device. When time runs out
/// it returns what it has; process::Cancelled gets out.
finding::Cause find_cause(oracle::Oracle& oracle, const reducer::Failure& failure,
                          const Settings& settings = {});

/// That of a reduction's result. Of the settings it heeds `limits` and `wants_ir`.
finding::Cause find_cause(oracle::Oracle& oracle, const reducer::Reduction& reduction,
                          const reducer::Failure& original, Settings settings);

}  // namespace cldelta::bisect
