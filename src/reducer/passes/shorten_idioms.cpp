#include <algorithm>

#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

using lang::BinaryOp;

bool is_number(const Node& node, std::uint64_t value) {
  const Node& text = lang::strip_implicit(node);
  return text.is<lang::Literal>() && text.type.is_integral() &&
         text.as<lang::Literal>().bits == value;
}

NodePtr shorter_assignment(const Node& node) {
  const std::optional<BinaryOp> op = node.as<lang::Assign>().op;
  const Node& source = lang::strip_implicit(node.child(1));
  if ((op == BinaryOp::add || op == BinaryOp::subtract) && is_number(source, 1) &&
      node.type.is_integral())
    return lang::make_node(node.id,
                           lang::Unary{op == BinaryOp::add ? lang::UnaryOp::pre_increment
                                                           : lang::UnaryOp::pre_decrement},
                           node.type, {node.children[0]});
  const auto* binary = source.get_if<lang::Binary>();
  if (op || !binary || binary->op > BinaryOp::shift_right) return nullptr;
  const bool commutes = binary->op == BinaryOp::add || binary->op == BinaryOp::multiply ||
                        (binary->op >= BinaryOp::bit_and && binary->op <= BinaryOp::bit_xor);
  for (std::size_t side = 0; side < (commutes ? 2 : 1); ++side)
    if (shape_of_text(source.child(side)) == shape_of_text(node.child(0)))
      return lang::make_node(node.id, lang::Assign{binary->op}, node.type,
                             {node.children[0], source.children[1 - side]});
  return nullptr;
}

NodePtr shorter_form(const Subject& subject, const Node& node) {
  if (node.is<lang::Assign>()) return shorter_assignment(node);
  if (node.is<lang::Index>() && node.child(0).type.is_pointer() && is_number(node.child(1), 0))
    return lang::make_node(node.id, lang::Unary{lang::UnaryOp::dereference}, node.type,
                           {node.children[0]});
  if (const auto* binary = node.get_if<lang::Binary>(); binary && binary->op == BinaryOp::equal &&
                                                        node.type.is_scalar() &&
                                                        is_number(node.child(1), 0))
    return lang::make_node(node.id, lang::Unary{lang::UnaryOp::logical_not}, node.type,
                           {node.children[0]});
  if (node.is<lang::VectorLiteral>() && node.child(0).type.is_scalar())
    return std::all_of(node.children.begin(), node.children.end(),
                       [&](const NodePtr& lane) {
                         return shape_of_text(*lane) == shape_of_text(node.child(0));
                       })
               ? subject.builder.make(lang::Cast{}, node.type, {node.children[0]})
               : nullptr;
  if (!node.is<lang::Unary>()) return nullptr;
  const Node& operand = node.child(0);
  if (is_unary(node, lang::UnaryOp::address_of) && operand.is<lang::Index>())
    return lang::make_node(node.id, lang::Binary{BinaryOp::add}, node.type, operand.children);
  if (const auto* sum = operand.get_if<lang::Binary>();
      is_unary(node, lang::UnaryOp::dereference) && sum && sum->op == BinaryOp::add &&
      operand.child(0).type.is_pointer())
    return lang::make_node(node.id, lang::Index{}, node.type, operand.children);
  return nullptr;
}

}  // namespace

/// Writes an expression in a shorter way that means the same.
Moves shorten_idioms(const Subject& subject) {
  Moves moves;
  for (const Node* node : subject.syntax.nodes())
    if (NodePtr shorter = shorter_form(subject, *node))
      moves.push_back({.edits = {lang::replace(*node, std::move(shorter))}, .worth = 1});
  return moves;
}

}  // namespace cldelta::reducer
