#include <algorithm>

#include "generator/sites.h"
#include "lang/queries.h"

namespace cldelta::generator::mutations {
namespace {

bool make_const(Draft& draft, const Node& declaration) {
  const std::vector<const Node*> uses = lang::references_to(draft.original.program, declaration.id);
  const auto* parameter = declaration.get_if<lang::Parameter>();
  const bool has_value = parameter ? !parameter->array_length : !declaration.children.empty();
  if (!has_value || declaration.type.is_const || !std::ranges::all_of(uses, [&](const Node* use) {
        return draft.index.parent(*use)->is<lang::Load>();
      }))
    return false;
  Type type = declaration.type;
  type.is_const = true;
  draft.replace(declaration, lang::with_type(declaration, type));
  for (const Node* use : uses) draft.replace(*use, lang::with_type(*use, type));
  // What a pointer leads to can still be written.
  if (draft.knowledge.find(declaration.id) && !type.is_pointer())
    draft.knowledge.facts[declaration.id].writable = false;
  return true;
}

bool align_further(Draft& draft, const Node& variable) {
  lang::Variable form = variable.as<lang::Variable>();
  if (!form.attributes.empty() || !draft.palette.permits("aligned")) return false;
  const std::uint64_t own = draft.layout().alignment_of(variable.type);
  form.attributes.push_back(
      {"aligned", {std::max<std::uint64_t>(own, 16U << draft.random.below(4U))}});
  draft.replace(variable, lang::with_form(variable, std::move(form)));
  return true;
}

}  // namespace

/// Makes a variable or parameter `const` if nothing changes it, or aligns a variable further.
bool qualify_declaration(Draft& draft) {
  const Node* use = draw_node(draft, [](const Node& candidate) {
    return candidate.is<lang::VariableRef>() &&
           !lang::innermost_element(candidate.type).is_opaque();
  });
  if (!use) return false;
  const Node& declaration = draft.index.at(lang::referent_of(*use));
  if (declaration.type.space == AddressSpace::private_ && make_const(draft, declaration))
    return true;
  return declaration.is<lang::Variable>() && align_further(draft, declaration);
}

}  // namespace cldelta::generator::mutations
