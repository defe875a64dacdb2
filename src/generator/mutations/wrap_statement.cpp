#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Puts a statement in a loop of one trip, a branch that is always taken or the one arm of a
/// `switch`, by an argument that the compiler cannot know.
bool wrap_statement(Draft& draft) {
  const Node* node = draw_node(draft, [&](const Node& candidate) {
    return is_statement(draft, candidate) && in_kernel(draft, candidate) &&
           !candidate.is<lang::Variable>() && !candidate.is<lang::Pragma>() &&
           !has_open_jump(candidate);
  });
  if (!node || !has_room_for_input(draft)) return false;
  lang::Builder& build = draft.build;
  const NodePtr statement = node->shared_from_this();
  const Term one =
      add_fixed_argument(draft, numeric_type(draft.palette.draw_integer(draft.random)), 1);
  const Palette& palette = draft.palette;
  switch (draft.random.weighted({palette.weight("loop", 4), palette.weight("loop", 1),
                                 palette.weight("if", 3), palette.weight("switch", 1)})) {
    case 0: {
      Scope scope(draft, site_before(draft, *node));
      draft.replace(*node,
                    count_up(scope, one, 1, [&](Scope&, const Term&) { return Nodes{statement}; }));
      return true;
    }
    case 1: draft.replace(*node, build.do_while(statement, one.differs(1))); return true;
    case 2: draft.replace(*node, build.if_(one, statement)); return true;
    case 3:
      draft.replace(*node,
                    build.switch_(one, build.block({build.make(lang::CaseLabel{1}), statement})));
      return true;
    default: return false;
  }
}

}  // namespace cldelta::generator::mutations
