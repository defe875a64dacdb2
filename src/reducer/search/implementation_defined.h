#pragma once

#include <cstddef>

#include "case/case.h"
#include "reference/reference.h"

namespace cldelta::reducer {

/// Keeps a reduction from bringing in results that the specification leaves to the implementation:
/// a conversion to a signed integer type that cannot hold the value, and `as_` between different
/// numbers of lanes. Every device agrees on them, but they give a maintainer a reason to doubt.
class ImplementationDefinedCheck {
 public:
  /// An empty trace, as of a kernel that the reference cannot run, makes it admit everything.
  ImplementationDefinedCheck(const lang::Program& program, const reference::Trace& trace);

  /// Whether the case, which had this run, has no more such places than that program.
  bool admits(const cases::Case& test, const reference::Run& run,
              reference::Settings settings) const;

 private:
  std::size_t places_;
};

}  // namespace cldelta::reducer
