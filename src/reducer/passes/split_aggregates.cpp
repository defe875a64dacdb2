#include <algorithm>

#include <map>

#include "reducer/editing/types.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// The position of the field, or the literal index, that the only use of an aggregate picks.
std::optional<std::size_t> part_picked(const Syntax& syntax, const Node& access) {
  if (access.is<lang::Member>()) return syntax.position_of(syntax.at(lang::referent_of(access)));
  if (is_unary(access, lang::UnaryOp::dereference)) return 0;
  if (!access.is<lang::Index>()) return std::nullopt;
  const auto* subscript = lang::strip_implicit(access.child(1)).get_if<lang::Literal>();
  return subscript ? std::optional(subscript->bits) : std::nullopt;
}

/// A variable for each part that is used.
std::optional<Move> split_variable(const Subject& subject, const Node& variable) {
  const Syntax& syntax = subject.syntax;
  const Node* list = variable.children.empty() ? nullptr : &variable.child(0);
  if (list && !list->is<lang::InitList>()) return std::nullopt;
  Move move{.edits = {lang::remove(variable)}};
  std::map<std::size_t, NodePtr> parts;
  for (const Node* use : syntax.uses(variable.id)) {
    const Node& access = *syntax.user_of(*use);
    const std::optional<std::size_t> position = part_picked(syntax, access);
    if (!position) return std::nullopt;
    NodePtr& part = parts[*position];
    if (!part) {
      Nodes initializer;
      if (list && *position < list->children.size() && !list->child(*position).is<lang::ZeroInit>())
        initializer = {list->children[*position]};
      else if (list)
        initializer = {access.type.is_aggregate() ? subject.builder.zero(access.type)
                                                  : subject.builder.int_literal(0)};
      part = subject.builder.make(variable.form, access.type, std::move(initializer));
    }
    move.edits.push_back(lang::replace(access, subject.builder.reference(*part)));
  }
  for (const auto& [position, part] : parts) move.edits[0].replacement.push_back(part);
  move.worth = 2;
  return move;
}

/// Throughout the program, a struct or union gives way to one of its fields.
Move unwrap_record(const Subject& subject, const Node& record, const Node& kept) {
  Move move{.edits = {lang::remove(record)}};
  for (const NodePtr& field : record.children)
    for (const Node* use : subject.syntax.uses(field->id))
      if (use->is<lang::Member>()) move.edits.push_back(lang::replace(*use, use->children[0]));
  const Sites values = initializers_of(subject.syntax, kept);
  for (const Node* value : values)
    if (!value->is<lang::ZeroInit>())
      move.edits.push_back(lang::replace(*subject.syntax.parent(*value), share(*value)));
  for (const Node* list : subject.syntax.all<lang::InitList>())
    if (list->type.is_record() && list->type.record == record.id)
      move.edits.push_back(lang::replace(*list, kept.type.is_aggregate()
                                                    ? subject.builder.zero(kept.type)
                                                    : subject.builder.int_literal(0)));
  for (Edit& edit : change_types(subject.syntax, [&](const Type& type) {
         return type.is_record() && type.record == record.id ? std::optional(kept.type)
                                                             : std::nullopt;
       }))
    move.edits.push_back(std::move(edit));
  return move;
}

}  // namespace

/// Replaces a struct or array whose parts are only used one by one with plain variables, and a
/// struct or union whose fields have one type with that type.
Moves split_aggregates(const Subject& subject) {
  Moves moves;
  for (const Node* variable : subject.syntax.all<lang::Variable>()) {
    const Type& type = variable->type;
    const bool is_struct =
        type.is_record() && !subject.syntax.at(type.record).as<lang::Record>().is_union;
    const Node* outer = subject.syntax.parent(*variable);
    if ((is_struct || type.is_array()) && (!outer || outer->is<lang::Block>()))
      if (std::optional<Move> move = split_variable(subject, *variable))
        moves.push_back(std::move(*move));
  }
  for (const Node* record : subject.syntax.all<lang::Record>()) {
    if (record->children.empty()) continue;
    const Node& first = record->child(0);
    const auto is_alike = [&](const NodePtr& field) {
      return lang::same_type(field->type, first.type) ||
             (field->type.is_scalar() && first.type.is_scalar());
    };
    if (std::all_of(record->children.begin(), record->children.end(), is_alike))
      moves.push_back(unwrap_record(subject, *record, first));
  }
  return moves;
}

}  // namespace cldelta::reducer
