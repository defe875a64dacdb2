#pragma once

#include "reference/code/code.h"
#include "reference/reference.h"
#include "reference/state/geometry.h"

namespace cldelta::reference {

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
};

}  // namespace cldelta::reference
