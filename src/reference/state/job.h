#pragma once

#include "reference/code/code.h"
#include "reference/reference.h"
#include "reference/state/geometry.h"

namespace cldelta::reference {

/// Which work-groups a run is of.
enum class Groups : std::uint8_t {
  all,
  sample,
  all_within_budget,    ///< Ends in PastBudget at Settings::sample_past.
  all_unless_too_long,  ///< Or before, if the first groups suggest that it would.
};

/// All that stays the same between the runs of one case.
struct Job {
  const cases::Case& test;
  const Settings& settings;
  const lang::Layout& layout;
  const lang::Node& kernel;
  const Code& code;
  Geometry geometry;
  bool weighs_faults = false;  ///< See Reporter.
  bool has_may_alias = false;  ///< The attribute, anywhere: it lifts the aliasing rules.
  Groups groups = Groups::all;

  bool has_budget() const { return groups >= Groups::all_within_budget; }
  std::uint64_t step_limit() const {
    return has_budget() ? settings.sample_past.value() : settings.step_limit;
  }
  Job with(const Settings& other) const {
    return {test, other, layout, kernel, code, geometry, weighs_faults, has_may_alias, groups};
  }
};

}  // namespace cldelta::reference
