#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "case/case.h"
#include "lang/target.h"
#include "reducer/editing/provenance.h"
#include "reducer/editing/syntax.h"
#include "reducer/source/patch.h"

namespace cldelta::reducer {

/// The user's source with its tree: where each node is written, and which survived a reduction.
/// Places are positions in `tokens`. All that a macro gives stands at the macro's name.
class LocatedSource {
 public:
  /// From one token to another, both included.
  struct Extent {
    std::size_t first = 0;
    std::size_t last = 0;

    bool operator==(const Extent&) const = default;
  };

  /// The case must have its source, and outlive this. `own` is its provenance from itself.
  LocatedSource(const cases::Case& test, lang::Target target, const Provenance& own,
                const TokenNumbers& survivors);

  const cases::Case& test;
  const lang::Target target;
  const Syntax syntax;
  const std::vector<Token> tokens;

  bool survives(const Node& node) const;
  /// Whether it, or anything in it, survives.
  bool holds_survivor(const Node& node) const;

  /// A name for a declaration or a call, the operator of an operation, the keyword of a statement.
  std::optional<std::size_t> place_of(const Node& node) const;
  /// Of an expression. Nothing if it is only a part of what a macro gives.
  std::optional<Extent> extent_of(const Node& expression) const;
  /// The first token of a Function or a Variable.
  std::optional<std::size_t> start_of(const Node& declaration) const;
  /// The brackets after a macro's or function's name; the name itself if there are none.
  std::size_t end_of_call(std::size_t name) const;

  TextEdit before(std::size_t token, std::string text) const;
  TextEdit after(std::size_t token, std::string text) const;
  TextEdit instead_of(std::size_t token, std::string text) const;
  /// Lines of their own above a token, indented like it. Nothing unless it starts its line.
  std::optional<TextEdit> lines_above(std::size_t token, const std::string& lines) const;
  /// Likewise above the function that holds the node, and above its comment.
  std::optional<TextEdit> above_function_of(const Node& node, const std::string& lines) const;

  /// The name, with a number if the source has it already.
  std::string unused_name(const std::string& name) const;

 private:
  std::size_t offset_of(std::size_t token) const;
  std::optional<Extent> rough_extent_of(const Node& expression) const;
  Extent balanced(Extent extent) const;

  const std::vector<std::size_t> partners_;
  const TokenNumbers places_;
  const std::unordered_set<TokenNumber> survivors_;
};

}  // namespace cldelta::reducer
