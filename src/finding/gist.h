#pragma once

#include <string>

#include "case/case.h"
#include "reference/judge.h"

namespace cldelta::finding {

/// What a small kernel does, in a few words for a title. All is empty for a large one.
struct Gist {
  std::string
      expression;  ///< The one that goes wrong, in a kernel that has little else: "(short)-a".
  std::string construct;  ///< The most telling, in its place: "a `switch` in a loop".
  std::string section;    ///< Of the specification, which says what that has to do.

  bool operator==(const Gist&) const = default;
};

Gist gist_of(const cases::Case& test, const reference::Judgement& judgement);

}  // namespace cldelta::finding
