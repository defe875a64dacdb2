#pragma once

#include <functional>
#include <string>
#include <vector>

#include "case/case.h"
#include "lang/edit.h"
#include "reducer/editing/tokens.h"

namespace cldelta::reducer {

/// A parameter to add to the kernel, with its argument.
struct Input {
  lang::NodePtr parameter;
  launch::Argument argument;
};

/// One change that a pass proposes. The engine makes many at once.
///
/// An edited tree is printed and parsed again, so its types need not be right. What the edits leave
/// unused is removed, and arguments follow their parameters: dropped, or converted to a new
/// type.
struct Move {
  std::vector<lang::Edit> edits;
  std::vector<Input> inputs;
  std::vector<Cut> cuts;
  /// Changes launch, data or options, while the arguments still stand in their old places.
  std::function<void(cases::Case&)> adjust;
  /// What `adjust` changes. Two moves with one part, or with one node, are never made together.
  std::string part;
  /// What it is worth beyond the nodes that it removes, in nodes.
  double worth = 0;
};

using Moves = std::vector<Move>;

}  // namespace cldelta::reducer
