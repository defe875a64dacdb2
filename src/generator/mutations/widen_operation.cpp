#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Computes a 32-bit operation in 64 bits, and narrows the result.
bool widen_operation(Draft& draft) {
  const Node* node = draw_node(draft, [&](const Node& candidate) {
    return candidate.is<lang::Binary>() && candidate.as<lang::Binary>().op <= BinaryOp::bit_xor &&
           candidate.type.is_integral() && lang::byte_size(candidate.type.scalar) == 4 &&
           candidate.child(0).type.is_integral() && is_operand(draft, candidate);
  });
  if (!node) return false;
  const Type wide =
      numeric_type(lang::integer_scalar(8, lang::is_signed(node->type.scalar)), node->type.lanes);
  const Term left = draft.term(node->children[0]).to(wide);
  draft.replace(*node,
                left.with(node->as<lang::Binary>().op, draft.term(node->children[1]).to(wide))
                    .to(node->type));
  return true;
}

}  // namespace cldelta::generator::mutations
