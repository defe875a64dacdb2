#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Removes a statement of the kernel's body that no other work-item relies on.
bool drop_statement(Draft& draft) {
  const auto leaves_a_trace = [](const Node& node) {
    const bool stores =
        node.is<lang::Assign>() && node.child(0).type.space != AddressSpace::private_;
    return stores || node.is<lang::Call>() || (builtin_of(node) && !builtin_of(node)->is_pure);
  };
  const Node* statement = draw_node(draft, [&](const Node& candidate) {
    return draft.index.parent(candidate) == &lang::body_of(draft.kernel) &&
           !lang::is_named(candidate) && !candidate.is<lang::Pragma>() &&
           !has_open_jump(candidate) && !lang::contains(candidate, leaves_a_trace);
  });
  if (!statement) return false;
  draft.edit(lang::remove(*statement));
  return true;
}

}  // namespace cldelta::generator::mutations
