#pragma once

#include <string>

namespace cldelta::finding {

/// An edit of a reduced case that was run, and made its failure go away.
struct Trigger {
  /// The kind of edit, from the reducer's table of remedies, and what it was made on: {"qualifier",
  /// "volatile"}, {"builtin", "rotate"}, {"option", "-cl-opt-disable"}. Together they name the same
  /// edit in any other case. They are stored with findings, so they do not change.
  std::string kind;
  std::string subject;
  std::string description;  ///< For people only: "passes without `volatile`".
  /// Made throughout the original case, the edit cured that too: it is the same bug.
  bool cures_original = false;
  /// And the original's results stay what they should be.
  bool is_workaround = false;
};

}  // namespace cldelta::finding
