#include "reducer/editing/qualifiers.h"
#include "reducer/editing/types.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

void drop_specifiers(const Subject& subject, const Node& node, Moves& moves) {
  const auto offer = [&](NodePtr plainer) {
    moves.push_back({.edits = {lang::replace(node, std::move(plainer))}, .worth = 1});
  };
  for (const lang::Attribute& attribute : lang::attributes_of(node)) {
    offer(without_attribute(node, attribute.name));
    moves.back().worth = 4;
  }
  if (const auto* function = node.get_if<lang::Function>()) {
    lang::Function plain = *function;
    plain.is_inline = false;
    plain.storage = lang::Storage::automatic;
    plain.is_kernel = &node == subject.kernel || (function->is_kernel && !subject.kernel);
    if (function->is_inline || function->storage != plain.storage ||
        function->is_kernel != plain.is_kernel)
      offer(lang::with_form(node, std::move(plain)));
  }
  if (const auto* variable = node.get_if<lang::Variable>()) {
    if (variable->storage != lang::Storage::automatic)
      offer(lang::with_form(node, lang::Variable{variable->name, {}, variable->attributes}));
    if (node.type.space != lang::AddressSpace::private_ && subject.syntax.parent(node))
      offer(lang::with_type(node, lang::in_space(node.type, lang::AddressSpace::private_)));
  }
  if (const auto* parameter = node.get_if<lang::Parameter>()) {
    if (parameter->array_length)
      offer(lang::with_form(node, lang::Parameter{parameter->name, {}, parameter->attributes}));
    if (node.type.is_pointer() && node.type.element->space == lang::AddressSpace::constant)
      offer(lang::with_type(
          node, lang::pointer_to(lang::in_space(*node.type.element, lang::AddressSpace::global))));
  }
  if (const auto* list = node.get_if<lang::InitList>(); list && list->designated)
    offer(lang::with_form(node, lang::InitList{list->union_field}));
}

}  // namespace

/// Drops qualifiers, address spaces, storage classes, attributes and pragmas.
Moves drop_qualifiers(const Subject& subject) {
  Moves moves;
  for (const Qualifier& qualifier : all_qualifiers) {
    const std::vector<Edit> edits = without_qualifier(subject.syntax, qualifier);
    // A pointer and those that it is passed to can only lose a qualifier together.
    if (edits.size() > 1)
      moves.push_back({.edits = edits, .worth = static_cast<double>(edits.size())});
    for (const Edit& edit : edits) moves.push_back({.edits = {edit}, .worth = 1});
  }
  for (const Node* node : subject.syntax.nodes()) {
    drop_specifiers(subject, *node, moves);
    if (const auto* pragma = node->get_if<lang::Pragma>();
        pragma && !is_required(subject.test.program, *pragma))
      moves.push_back({.edits = {lang::remove(*node)}, .worth = 4});
  }
  return moves;
}

}  // namespace cldelta::reducer
