#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "lang/builder.h"
#include "lang/edit.h"
#include "lang/program.h"
#include "lang/queries.h"

namespace cldelta::reducer {

// The vocabulary of every pass.
using lang::Edit;
using lang::Node;
using lang::NodeId;
using lang::NodePtr;
using lang::Nodes;
using lang::Type;
using Sites = std::vector<const Node*>;

/// A Load, a Decay or an implicit Cast: a node that has no text.
bool is_implicit(const Node& node);
bool is_unary(const Node& node, lang::UnaryOp op);
/// Of a Binary, or of a compound assignment.
std::optional<lang::BinaryOp> operator_of(const Node& node);
/// An assignment or an increment.
bool is_store(const Node& node);
/// A Variable or a Parameter.
bool is_object(const Node& node);
NodePtr share(const Node& node);

/// The variable that an l-value is all or part of; none where it goes through a pointer.
NodeId root_of(const Node& lvalue);

/// Equal for two expressions that are written alike.
std::string shape_of_text(const Node& expression);

/// A copy in which each node that `replacements` has a key for is replaced.
NodePtr substitute(const Node& node, const std::unordered_map<NodeId, NodePtr>& replacements);

/// What the passes ask about a program, worked out once. Its types need not be up to date.
class Syntax : public lang::NodeIndex {
 public:
  explicit Syntax(const lang::Program& program);

  template <class Form>
  Sites all() const {
    Sites found;
    for (const Node* node : nodes())
      if (node->is<Form>()) found.push_back(node);
    return found;
  }

  /// The nodes that name a declaration or label, in the order of the source.
  const Sites& uses(NodeId declaration) const;
  /// The assignments and increments of a variable, or of a part of it, that do nothing else with
  /// it.
  const Sites& stores(NodeId variable) const;
  /// Whether a variable is stored to, or has its address taken.
  bool may_change(NodeId variable) const;

  /// The node with the implicit ones around it.
  const Node& with_implicit(const Node& node) const;
  /// The nearest node above that is not implicit; null at file scope.
  const Node* user_of(const Node& node) const { return parent(with_implicit(node)); }
  std::size_t position_of(const Node& node) const;
  bool is_within(const Node& node, const Node& outer) const;

  /// Whether it stands in a Block, other than as the value of a statement expression.
  bool is_statement(const Node& node) const;
  /// Whether it is an expression whose value nothing uses.
  bool is_discarded(const Node& node) const;
  /// The innermost statement that holds the node, or is it; null outside functions.
  const Node* statement_around(const Node& node) const;

  /// Whether running it can matter to what is outside it. Volatile reads and time do not count.
  bool has_effect(const Node& node) const;

 private:
  void note_use(const Node& use);
  bool has_effect(const Node& node, std::vector<NodeId>& own, bool in_loop, bool in_callee) const;

  std::unordered_map<NodeId, Sites> uses_;
  std::unordered_map<NodeId, Sites> stores_;
  std::unordered_set<NodeId> changing_;
  mutable std::unordered_map<NodeId, bool> effectful_functions_;
};

/// Deletes a statement, or the start or step of a `for`.
Edit erase(const Syntax& syntax, lang::Builder& builder, const Node& node);

}  // namespace cldelta::reducer
