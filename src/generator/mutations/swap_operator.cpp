#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// The operators that take the same operands and give the same type.
std::vector<BinaryOp> operators_like(BinaryOp op, const Type& operand) {
  using enum BinaryOp;
  if (lang::is_comparison(op)) return {less, less_equal, greater, greater_equal, equal, not_equal};
  if (lang::is_logical(op)) return {logical_and, logical_or};
  if (lang::is_shift(op)) return {shift_left, shift_right};
  if (operand.is_floating())
    return op <= subtract ? std::vector{add, subtract} : std::vector{add, multiply, divide};
  if (op == divide || op == remainder) return {divide, remainder, bit_xor};
  if (lang::is_signed(operand.scalar)) return {add, subtract, bit_and, bit_or, bit_xor};
  return {add, subtract, multiply, bit_and, bit_or, bit_xor};
}

}  // namespace

/// Replaces a binary operator by another of its kind.
bool swap_operator(Draft& draft) {
  const Node* node = draw_node(draft, [&](const Node& candidate) {
    return candidate.is<lang::Binary>() && candidate.as<lang::Binary>().op != BinaryOp::comma &&
           candidate.child(0).type.is_numeric() && is_data(draft, candidate);
  });
  if (!node) return false;
  const BinaryOp old = node->as<lang::Binary>().op;
  std::vector<BinaryOp> others = operators_like(old, node->child(0).type);
  std::erase(others, old);
  draft.replace(*node, lang::with_form(*node, lang::Binary{draft.random.pick(others)}));
  return true;
}

}  // namespace cldelta::generator::mutations
