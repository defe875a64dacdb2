#include <algorithm>

#include "reducer/editing/types.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

bool is_subscripting(const Node& node) {
  return node.is<lang::Index>() || is_unary(node, lang::UnaryOp::dereference);
}

/// The highest index that an access to an array had; 0 if it never ran.
std::uint64_t highest_index(const Subject& subject, const Node& access) {
  const auto* seen =
      access.is<lang::Index>() ? subject.run.trace.find(access.child(1).id) : nullptr;
  return seen ? seen->highest : 0;
}

/// The array becomes one element, whatever index was used.
Move without_dimension(const Subject& subject, const Node& array) {
  Move move{.edits = {lang::replace(array, lang::with_type(array, *array.type.element))},
            .worth = 2};
  std::uint64_t used = 0;
  for (const Node* use : subject.syntax.uses(array.id)) {
    if (use->is<lang::InitList>()) continue;
    const Node& access = *subject.syntax.user_of(*use);
    if (is_subscripting(access)) {
      used = std::max(used, highest_index(subject, access));
      move.edits.push_back(lang::replace(access, share(*use)));
    } else if (const Node& decay = *subject.syntax.parent(*use); decay.is<lang::Decay>()) {
      move.edits.push_back(lang::replace(
          decay,
          subject.builder.make(lang::Unary{lang::UnaryOp::address_of}, decay.type, {share(*use)})));
    }
  }
  for (const Node* list : initializers_of(subject.syntax, array)) {
    NodePtr value = array.type.element->is_aggregate() ? subject.builder.zero(*array.type.element)
                                                       : subject.builder.int_literal(0);
    if (used < list->children.size() && !list->child(used).is<lang::ZeroInit>())
      value = list->children[used];
    move.edits.push_back(lang::replace(*list, std::move(value)));
  }
  return move;
}

Move with_length(const Subject& subject, const Node& array, std::uint64_t length) {
  Move move{.edits = {lang::replace(
                array, lang::with_type(array, lang::array_of(*array.type.element, length)))}};
  for (const Node* list : initializers_of(subject.syntax, array))
    for (std::size_t at = length; at < list->children.size(); ++at)
      move.edits.push_back(lang::remove(list->child(at)));
  return move;
}

/// `a[i][j]` becomes `a[i * N + j]`, for a parameter that points to arrays.
std::optional<Move> flattened(const Subject& subject, const Node& parameter) {
  const Type& row = *parameter.type.element;
  lang::Builder& builder = subject.builder;
  Move move{.edits = {lang::replace(
                parameter, lang::make_node(parameter.id, lang::Parameter{lang::name_of(parameter)},
                                           lang::pointer_to(*row.element)))},
            .worth = 3};
  for (const Node* use : subject.syntax.uses(parameter.id)) {
    const Node& outer = *subject.syntax.user_of(*use);
    if (!is_subscripting(outer) || row.length > INT32_MAX) return std::nullopt;
    NodePtr start = share(*use);
    if (outer.is<lang::Index>()) {
      const auto length = static_cast<std::int32_t>(row.length);
      const auto* number = outer.child(1).get_if<lang::Literal>();
      const NodePtr offset = number
                                 ? builder.literal(outer.child(1).type, number->bits * row.length)
                                 : builder.binary(lang::BinaryOp::multiply, outer.children[1],
                                                  builder.int_literal(length));
      if (const Node& inner = *subject.syntax.user_of(outer); inner.is<lang::Index>()) {
        const NodePtr sum = builder.binary(lang::BinaryOp::add, offset, inner.children[1]);
        move.edits.push_back(
            lang::replace(inner, lang::with_children(inner, {outer.children[0], sum})));
        continue;
      }
      start = builder.binary(lang::BinaryOp::add, start, offset);
    }
    move.edits.push_back(lang::replace(outer, std::move(start)));
  }
  return move;
}

}  // namespace

/// Drops an array's outer dimension, or shortens it; flattens a parameter that points to arrays.
Moves narrow_arrays(const Subject& subject) {
  Moves moves;
  for (const Node* node : subject.syntax.nodes()) {
    if (node->is<lang::Parameter>() && node->type.is_pointer() && node->type.element->is_array())
      if (std::optional<Move> move = flattened(subject, *node)) moves.push_back(std::move(*move));
    if (!node->type.is_array() || !(node->is<lang::Variable>() || node->is<lang::Field>()))
      continue;
    moves.push_back(without_dimension(subject, *node));

    std::uint64_t needed = 1;
    for (const Node* use : subject.syntax.uses(node->id))
      needed = std::max(needed, highest_index(subject, *subject.syntax.user_of(*use)) + 1);
    const std::uint64_t half = (node->type.length + 1) / 2;
    if (needed < node->type.length) moves.push_back(with_length(subject, *node, needed));
    if (half > needed && half < node->type.length)
      moves.push_back(with_length(subject, *node, half));
  }
  return moves;
}

}  // namespace cldelta::reducer
