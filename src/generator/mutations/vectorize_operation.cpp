#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Computes a scalar operation in every lane of a vector, and takes one.
bool vectorize_operation(Draft& draft) {
  const Node* node = draw_node(draft, [&](const Node& candidate) {
    return candidate.is<lang::Binary>() && candidate.as<lang::Binary>().op <= BinaryOp::bit_xor &&
           candidate.type.is_scalar() && candidate.child(0).type.is_scalar() &&
           is_operand(draft, candidate);
  });
  if (!node) return false;
  const Type type = numeric_type(node->type.scalar, draft.random.pick({2U, 3U, 4U, 8U}));
  const Term left = draft.term(node->children[0]).to(type);
  const Term vector =
      left.with(node->as<lang::Binary>().op, draft.term(node->children[1]).to(type));
  draft.replace(*node, draft.build.swizzle(vector, {draft.random.below(type.lanes)}));
  return true;
}

}  // namespace cldelta::generator::mutations
