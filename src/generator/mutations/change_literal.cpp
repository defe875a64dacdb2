#include "generator/data.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Gives a literal another value, often one at an edge.
bool change_literal(Draft& draft) {
  const Node* node = draw_node(draft, [&](const Node& candidate) {
    return candidate.is<lang::Literal>() && is_data(draft, candidate);
  });
  if (!node) return false;
  const Scalar scalar = node->type.scalar;
  const std::uint64_t old = node->as<lang::Literal>().bits;
  // One that is no larger leaves the sums and products around it in range.
  const bool stays_small = lang::is_signed(scalar) && draft.random.chance(80);
  const Bound need = stays_small ? Bound{bound_of(scalar, old).bits, true} : usual_bound(scalar);
  const std::uint64_t bits = draw_scalar(draft.random, scalar, need);
  if (bits == old) return false;
  draft.replace(*node, draft.build.literal(node->type, bits));
  return true;
}

}  // namespace cldelta::generator::mutations
