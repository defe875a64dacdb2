#pragma once

#include <gtest/gtest.h>

#include "case/features.h"
#include "case/seeds.h"
#include "frontend/frontend.h"
#include "generator/generator.h"
#include "lang/printer.h"
#include "lang/same_tree.h"
#include "lang/validate.h"

namespace cldelta::generator {

inline const Pool& builtin_pool() {
  static const Pool pool = make_pool(cases::builtin_seeds(), {});
  return pool;
}

/// A device of OpenCL 3.0 with every optional feature.
inline const lang::Target& richest_target() {
  static const lang::Target target = cases::with_every_feature({}, {});
  return target;
}

inline const Pool& richest_pool() {
  static const Pool pool = make_pool(cases::builtin_seeds(richest_target()), richest_target());
  return pool;
}

/// Whether the program is OpenCL C without extensions, and prints as text that parses back to it.
inline testing::AssertionResult is_well_formed(const cases::Case& test,
                                               const lang::Target& target = {}) {
  const std::string text = lang::print(test.program);
  const frontend::Parsed parsed = frontend::parse(text, test.options, target);
  if (parsed.error) return testing::AssertionFailure() << parsed.error->message << "\n" << text;
  if (const auto difference = lang::tree_difference(test.program, parsed.program))
    return testing::AssertionFailure() << *difference << "\n" << text;
  for (const lang::Violation& violation : lang::validate(test.program))
    return testing::AssertionFailure() << violation.message << "\n" << text;
  return testing::AssertionSuccess();
}

}  // namespace cldelta::generator
