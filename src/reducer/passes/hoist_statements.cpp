#include "reducer/editing/rewrite.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

void hoist_from_if(const Node& choice, Moves& moves) {
  for (std::size_t way = 1; way < choice.children.size(); ++way) {
    if (choice.child(way).children.empty()) continue;
    moves.push_back({.edits = {lang::replace(choice, choice.children[way])}});
    if (choice.children.size() == 3)
      moves.push_back(
          {.edits = {lang::replace(
               choice, lang::with_children(choice, {choice.children[0], choice.children[way]}))}});
  }
}

void hoist_from_switch(const Subject& subject, const Node& choice, Moves& moves) {
  Move body{.edits = {lang::replace(choice, choice.children[1])}};
  for (const Node* jump : jumps_out_of(choice)) body.edits.push_back(lang::remove(*jump));
  for (const NodePtr& statement : choice.child(1).children)
    if (statement->is<lang::CaseLabel>()) body.edits.push_back(lang::remove(*statement));
  Move as_if = body;
  as_if.edits[0] = lang::replace(choice, subject.builder.make(lang::If{}, {}, choice.children));
  moves.push_back(std::move(body));
  moves.push_back(std::move(as_if));
}

void hoist_from_loop(const Subject& subject, const Node& loop, Moves& moves) {
  Nodes once = unrolled(subject, loop, 1);
  moves.push_back({.edits = {{loop.id, once}}});
  const NodePtr& condition = loop.children[loop.is<lang::While>() ? 0 : 1];
  if (!lang::is_expression(*condition) || loop.is<lang::DoWhile>()) return;
  once.back() = subject.builder.make(lang::If{}, {}, {condition, once.back()});
  moves.push_back({.edits = {{loop.id, once}}});
}

}  // namespace

/// Puts the body of an `if`, a `switch` or a loop in its place, or keeps only its condition.
Moves hoist_statements(const Subject& subject) {
  Moves moves;
  for (const Node* node : subject.syntax.nodes()) {
    if (node->is<lang::If>())
      hoist_from_if(*node, moves);
    else if (node->is<lang::Switch>())
      hoist_from_switch(subject, *node, moves);
    else if (lang::is_loop(*node))
      hoist_from_loop(subject, *node, moves);
    else if (!node->is<lang::Return>())
      continue;
    for (const NodePtr& part : node->children)
      if (lang::is_expression(*part) && subject.syntax.has_effect(*part))
        moves.push_back({.edits = {lang::replace(*node, part)}});
  }
  return moves;
}

}  // namespace cldelta::reducer
