#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "case/case.h"
#include "lang/edit.h"
#include "lang/target.h"
#include "reducer/editing/tokens.h"

namespace cldelta::reducer {

/// A token of some source, counted from 1 as tokenize() finds them; 0 for none.
using TokenNumber = std::uint32_t;
using TokenNumbers = std::vector<TokenNumber>;

/// For the parts of a case, the tokens that they come from in the source with which the reduction
/// began. An edit of the tree leaves only the first list, and an edit of the text only the second.
/// With neither, nothing is followed.
struct Provenance {
  TokenNumbers of_nodes;   ///< By id.
  TokenNumbers of_tokens;  ///< By position.
};

/// The source with token N on line N, and no #line directive. Its tree so tells where each node is.
std::string with_a_line_for_each_token(std::string_view source);

/// Of a case that comes from itself. `spread` is the tree of with_a_line_for_each_token().
Provenance own_provenance(const cases::Case& test, const lang::Program& spread);

/// With the list filled in that it lacks, as far as the case has a tree.
Provenance completed(Provenance known, const cases::Case& test, const lang::Target& target);

/// For the tree that was parsed from the text of `edited`. That is `before` with edits, and `known`
/// is of `before`. An operation that one of `edits` brings in comes from the node that it replaces.
Provenance after_printing(const Provenance& known, const lang::Program& before,
                          const lang::Program& edited, const lang::Program& parsed,
                          std::span<const lang::Edit> edits = {});

Provenance after_cuts(const Provenance& known, std::span<const Cut> cuts);

/// For text that has the lines of `before` in their order, some of them changed or left out, as the
/// preprocessor makes it; or just its tokens.
Provenance after_rewriting(const Provenance& known, std::string_view before,
                           std::string_view after);

}  // namespace cldelta::reducer
