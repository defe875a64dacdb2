#include "reducer/editing/types.h"

namespace cldelta::reducer {
namespace {

Type qualified_like(Type type, const Type& model) {
  if (type.is_array()) return lang::array_of(qualified_like(*type.element, model), type.length);
  type.is_const = type.is_const || model.is_const;
  type.is_volatile = type.is_volatile || model.is_volatile;
  type.space = model.space;
  return type;
}

}  // namespace

const Type* spelled_type(const Node& node) {
  using lang::Kind;
  switch (node.kind()) {
    case Kind::cast: return node.as<lang::Cast>().implicit ? nullptr : &node.type;
    case Kind::type_query: return &node.as<lang::TypeQuery>().operand;
    case Kind::vector_literal:
    case Kind::compound_literal:
    case Kind::variable:
    case Kind::parameter:
    case Kind::function:
    case Kind::field:
    case Kind::typedef_: return &node.type;
    default: return nullptr;
  }
}

NodePtr respelled(const Node& node, Type type) {
  if (const auto* query = node.get_if<lang::TypeQuery>())
    return lang::with_form(node, lang::TypeQuery{query->what, std::move(type)});
  return lang::with_type(node, std::move(type));
}

TypeChange swapping_scalar(lang::Scalar from, lang::Scalar to) {
  return [from, to](const Type& type) {
    std::optional<Type> swapped;
    if (!type.is_numeric() || type.scalar != from) return swapped;
    swapped = lang::numeric_type(to, type.lanes);
    swapped->is_atomic = type.is_atomic;
    return swapped;
  };
}

std::optional<Type> changed_type(const Type& type, const TypeChange& change) {
  if (std::optional<Type> changed = change(type)) return qualified_like(std::move(*changed), type);
  if (!type.element) return std::nullopt;
  std::optional<Type> element = changed_type(*type.element, change);
  if (!element) return std::nullopt;
  Type result = type;
  result.element = std::make_shared<const Type>(std::move(*element));
  return result;
}

std::vector<Edit> change_types(const Syntax& syntax, const TypeChange& change) {
  std::vector<Edit> edits;
  for (const Node* node : syntax.nodes())
    if (const Type* type = spelled_type(*node))
      if (std::optional<Type> changed = changed_type(*type, change))
        edits.push_back(lang::replace(*node, respelled(*node, std::move(*changed))));
  return edits;
}

Sites initializers_of(const Syntax& syntax, const Node& declaration) {
  if (!declaration.is<lang::Field>())
    return declaration.children.empty() ? Sites{} : Sites{&declaration.child(0)};
  Sites found;
  const Node& record = *syntax.parent(declaration);
  const bool is_union = record.as<lang::Record>().is_union;
  const std::size_t position = is_union ? 0 : syntax.position_of(declaration);
  for (const Node* node : syntax.nodes()) {
    const auto* list = node->get_if<lang::InitList>();
    if (!list || !node->type.is_record() || node->type.record != record.id) continue;
    if (position < node->children.size() && (!is_union || list->union_field == declaration.id))
      found.push_back(&node->child(position));
  }
  return found;
}

}  // namespace cldelta::reducer
