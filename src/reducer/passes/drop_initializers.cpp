#include <set>

#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

void cut_list(const Node& list, const Subject& subject, Moves& moves) {
  const Nodes& items = list.children;
  if (items.empty()) return;
  if (items.size() > 1 || !items[0]->children.empty())
    moves.push_back({.edits = {lang::replace(list, lang::with_children(list, {}))}});
  for (const std::size_t kept : std::set{std::size_t{1}, items.size() / 2, items.size() - 1}) {
    if (kept == 0 || kept == items.size()) continue;
    Move move;
    for (std::size_t at = kept; at < items.size(); ++at)
      move.edits.push_back(lang::remove(*items[at]));
    moves.push_back(std::move(move));
  }
  for (const NodePtr& item : items)
    if (item->type.is_pointer() && !lang::is_constant(*item) && !item->is<lang::ZeroInit>())
      moves.push_back({.edits = {lang::replace(*item, subject.builder.int_literal(0))}});
}

}  // namespace

/// Drops a variable's initializer, or leaves the end of a list, or all of it, to be zero.
Moves drop_initializers(const Subject& subject) {
  Moves moves;
  for (const Node* node : subject.syntax.nodes()) {
    if (node->is<lang::InitList>()) cut_list(*node, subject, moves);
    if (!node->is<lang::Variable>() || node->children.empty() || !subject.syntax.parent(*node))
      continue;
    if (subject.syntax.may_change(node->id) || node->type.is_aggregate())
      moves.push_back({.edits = {lang::remove(node->child(0))}});
    if (node->type.is_record() && !node->child(0).is<lang::InitList>())
      moves.push_back({.edits = {lang::replace(node->child(0), subject.builder.zero(node->type))}});
  }
  return moves;
}

}  // namespace cldelta::reducer
