#include <algorithm>

#include "generator/grow/kernel_io.h"
#include "generator/sites.h"
#include "lang/queries.h"

namespace cldelta::generator::mutations {
namespace {

/// Whether the kernel uses the buffer several times, may store to it, and never moves the pointer.
bool can_be_aliased(const Draft& draft, std::size_t position) {
  const Node& parameter = draft.kernel.child(position);
  if (!std::holds_alternative<launch::Buffer>(draft.launch.arguments[position]) ||
      parameter.type.is_restrict || parameter.type.element->is_const ||
      parameter.type.element->space != AddressSpace::global)
    return false;
  const std::vector<const Node*> uses = lang::references_to(draft.original.program, parameter.id);
  return uses.size() > 1 && std::all_of(uses.begin(), uses.end(), [&](const Node* use) {
           return draft.index.parent(*use)->is<lang::Load>();
         });
}

}  // namespace

/// Passes a buffer a second time, and has some of its uses go through the new parameter.
bool alias_buffer(Draft& draft) {
  std::vector<const Node*> parameters;
  for (std::size_t position = 0; position < draft.launch.arguments.size(); ++position)
    if (can_be_aliased(draft, position)) parameters.push_back(&draft.kernel.child(position));
  if (parameters.empty() || !has_room_for_input(draft) || draft.knowledge.forks) return false;
  const Node& parameter = *draft.random.pick(parameters);
  const Term alias = add_alias(draft, parameter);
  std::vector<const Node*> uses = lang::references_to(draft.original.program, parameter.id);
  draft.random.shuffle(uses);
  uses.resize(uses.size() / 2);
  for (const Node* use : uses) draft.replace(*use, alias);
  return true;
}

}  // namespace cldelta::generator::mutations
