#pragma once

#include <optional>
#include <span>
#include <unordered_set>

#include "frontend/frontend.h"
#include "reducer/editing/move.h"
#include "reducer/editing/subject.h"

namespace cldelta::reducer {

/// A case with moves made, as far as its text. Making one is cheap; parsing it is not.
struct Draft {
  cases::Case adjusted;  ///< The old program, with the new launch, data and options.
  lang::Program edited;  ///< What `source` was printed from, if it was.
  std::vector<Edit> edits;
  std::vector<Input> inputs;
  std::vector<Cut> cuts;
  std::string source;
  bool keeps_program = false;  ///< Only launch or data changed, so there is nothing to parse.
};

/// Makes the moves. Unless `spared` is null, the code that they leave dead is removed. Nothing if
/// they leave a name without its declaration.
std::optional<Draft> draft_tree(const cases::Case& test, std::span<const Move* const> moves,
                                const std::unordered_set<NodeId>* spared);

Draft draft_text(const Subject& subject, std::span<const Move* const> moves);

/// The case that a draft describes, which may have a `rejection`. Nothing if the launch does not
/// fit.
std::optional<cases::Case> parse_draft(const Draft& draft, const lang::Target& target,
                                       frontend::Origin origin = frontend::Origin::printed);

}  // namespace cldelta::reducer
