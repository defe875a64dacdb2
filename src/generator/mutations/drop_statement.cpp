#include "generator/sites.h"
#include "lang/queries.h"

namespace cldelta::generator::mutations {

/// Removes a statement of the kernel's body that no other work-item relies on.
bool drop_statement(Draft& draft) {
  const auto is_relied_on = [&](const Node& node) {
    const bool stores =
        node.is<lang::Assign>() && node.child(0).type.space != AddressSpace::private_;
    // What a seed's variable is given here may be all that it ever holds.
    const auto is_foreign = [&](const Node& part) {
      return part.is<lang::VariableRef>() && !draft.knowledge.find(lang::referent_of(part));
    };
    const bool initializes = node.is<lang::Assign>() && lang::contains(node.child(0), is_foreign);
    return stores || initializes || node.is<lang::Return>() || node.is<lang::Call>() ||
           (builtin_of(node) && !builtin_of(node)->is_pure);
  };
  const Node* statement = draw_node(draft, [&](const Node& candidate) {
    return draft.index.parent(candidate) == &lang::body_of(draft.kernel) &&
           !lang::is_named(candidate) && !candidate.is<lang::Pragma>() &&
           !has_open_jump(candidate) && !lang::contains(candidate, is_relied_on);
  });
  if (!statement) return false;
  draft.edit(lang::remove(*statement));
  return true;
}

}  // namespace cldelta::generator::mutations
