#include <algorithm>

#include "reducer/editing/rewrite.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// `int x; ... x = e;` becomes `int x = e;`, where that is the first that happens to it.
void join_declaration(const Subject& subject, const Node& variable, Moves& moves) {
  const Sites& uses = subject.syntax.uses(variable.id);
  if (uses.empty() || !subject.syntax.is_statement(variable)) return;
  const Node& store = *subject.syntax.parent(*uses.front());
  const auto* assign = store.get_if<lang::Assign>();
  if (!assign || assign->op || !subject.syntax.is_discarded(store)) return;
  const Node& scope = *subject.syntax.parent(store);
  if (!(scope.is<lang::Block>() || (scope.is<lang::For>() && &scope.child(0) == &store)) ||
      !subject.syntax.is_within(*uses.back(), scope) ||
      (uses.size() > 1 && subject.syntax.is_within(*uses[1], store)))
    return;
  const NodePtr joined = subject.builder.make(variable.form, variable.type, {store.children[1]});
  Move move{.edits = {lang::replace(store, joined), lang::remove(variable)}};
  for (std::size_t at = 1; at < uses.size(); ++at)
    move.edits.push_back(
        lang::replace(*uses[at], lang::with_form(*uses[at], lang::VariableRef{joined->id})));
  moves.push_back(std::move(move));
}

/// The reads of an l-value, written just like it, in the next statement of the block that has any.
Sites next_reads(const Subject& subject, const Node& statement, const std::string& text) {
  const Nodes& block = subject.syntax.parent(statement)->children;
  Sites reads;
  for (std::size_t at = subject.syntax.position_of(statement) + 1;
       at < block.size() && reads.empty(); ++at)
    lang::walk(*block[at], [&](const Node& node) {
      const auto* assign = node.get_if<lang::Assign>();
      if ((node.is<lang::Load>() || (assign && assign->op)) && shape_of_text(node.child(0)) == text)
        reads.push_back(&node);
    });
  return reads;
}

/// `x = e; f(x);` becomes `f(e);`, and `x = e; x += y;` becomes `x = e + y;`.
void forward(const Subject& subject, const Node& statement, const Node& place, const NodePtr& value,
             const Edit& removal, Moves& moves) {
  const Sites reads = next_reads(subject, statement, shape_of_text(place));
  if (reads.empty() || reads.size() > 2) return;
  Move move{.edits = {removal}};
  for (const Node* read : reads) {
    NodePtr replacement = value;
    if (const auto* assign = read->get_if<lang::Assign>())
      replacement = lang::make_node(
          read->id, lang::Assign{}, read->type,
          {read->children[0], subject.builder.make(lang::Binary{*assign->op}, read->type,
                                                   {value, read->children[1]})});
    move.edits.push_back(lang::replace(*read, std::move(replacement)));
  }
  moves.push_back(std::move(move));
}

}  // namespace

/// Moves an assignment into the declaration of its variable, or its value to where it is next read.
Moves forward_stores(const Subject& subject) {
  Moves moves;
  for (const Node* node : subject.syntax.nodes()) {
    if (!subject.syntax.is_statement(*node)) continue;
    if (node->is<lang::Variable>()) {
      join_declaration(subject, *node, moves);
      if (!node->children.empty() && !node->child(0).is<lang::InitList>() &&
          !subject.syntax.stores(node->id).empty())
        forward(subject, *node, *subject.builder.reference(*node), node->children[0],
                lang::replace(*node, lang::with_children(*node, {})), moves);
    }
    const auto* assign = node->get_if<lang::Assign>();
    if (!assign) continue;
    const NodePtr value =
        assign->op ? subject.builder.make(lang::Binary{*assign->op}, node->type, node->children)
                   : node->children[1];
    forward(subject, *node, node->child(0), value, lang::remove(*node), moves);
    // The store itself may be needed: `x ^= 1; return x;` becomes `return x ^= 1;`.
    const Sites reads = next_reads(subject, *node, shape_of_text(node->child(0)));
    if (reads.size() == 1 && reads[0]->is<lang::Load>() &&
        subject.syntax.user_of(*reads[0])->is<lang::Return>())
      moves.push_back(
          {.edits = {lang::remove(*node),
                     lang::replace(*reads[0],
                                   subject.builder.make(node->form, node->type, node->children))}});
  }
  return moves;
}

}  // namespace cldelta::reducer
