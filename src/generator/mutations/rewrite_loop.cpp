#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Spells a `for` or `while` with `goto`, or as an `if` around a `do`.
bool rewrite_loop(Draft& draft) {
  const Node* loop = draw_node(draft, [](const Node& candidate) {
    const bool tests_first = candidate.is<lang::While>() ||
                             (candidate.is<lang::For>() && !candidate.child(1).is<lang::Empty>());
    return tests_first && !has_open_jump(*candidate.children.back());
  });
  if (!loop) return false;
  lang::Builder& build = draft.build;
  const bool is_for = loop->is<lang::For>();
  const NodePtr condition = loop->children[is_for ? 1 : 0];
  Nodes statements;
  Nodes trip{loop->children.back()};
  if (is_for && !loop->child(0).is<lang::Empty>()) statements.push_back(loop->children[0]);
  if (is_for && !loop->child(2).is<lang::Empty>()) trip.push_back(loop->children[2]);
  if (draft.random.chance(60)) {
    statements.push_back(build.make(lang::Label{draft.name("again")}));
    trip.push_back(build.make(lang::Goto{statements.back()->id}));
    statements.push_back(build.if_(condition, build.block(std::move(trip))));
  } else {
    statements.push_back(
        build.if_(condition, build.do_while(build.block(std::move(trip)), condition)));
  }
  draft.replace(*loop, build.block(std::move(statements)));
  return true;
}

}  // namespace cldelta::generator::mutations
