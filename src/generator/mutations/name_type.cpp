#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// The type, with itself or what it points at or holds spelled by a new typedef.
Type with_typedef(Draft& draft, Type type) {
  if (type.element && draft.random.chance(50)) {
    type.element = std::make_shared<const Type>(with_typedef(draft, *type.element));
    if (draft.random.chance(70)) return type;
  }
  const Type named = draft.random.chance(60) ? type : lang::unqualified(type);
  type.alias = draft.declare(draft.build.make(lang::Typedef{draft.name("T")}, named))->id;
  return type;
}

}  // namespace

/// Spells the type of a variable or parameter by typedefs, with or without its qualifiers and
/// address space.
bool name_type(Draft& draft) {
  const Node* node = draw_node(draft, [](const Node& candidate) {
    return candidate.is<lang::VariableRef>() && !candidate.type.is_opaque();
  });
  if (!node) return false;
  const Node& declaration = draft.index.at(node->as<lang::VariableRef>().variable);
  const auto* parameter = declaration.get_if<lang::Parameter>();
  if (!draft.index.parent(declaration) || (parameter && parameter->array_length) ||
      declaration.type.alias != NodeId::none)
    return false;
  const Type type = with_typedef(draft, declaration.type);
  draft.replace(declaration, lang::with_type(declaration, type));
  return true;
}

}  // namespace cldelta::generator::mutations
