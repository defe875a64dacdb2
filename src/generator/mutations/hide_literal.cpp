#include "case/data.h"
#include "generator/data.h"
#include "generator/grow/aggregates.h"
#include "generator/grow/kernel_io.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Puts a literal's value in an argument, a buffer, a volatile variable or an enumerator.
bool hide_literal(Draft& draft) {
  const Node* node = draw_node(draft, [&](const Node& candidate) {
    return candidate.is<lang::Literal>() && candidate.as<lang::Literal>().spelling != "NAN" &&
           is_operand(draft, candidate) && in_kernel(draft, candidate);
  });
  if (!node || !has_room_for_input(draft)) return false;
  const std::uint64_t bits = node->as<lang::Literal>().bits;
  Type type = numeric_type(node->type.scalar);
  const unsigned is_natural_int = type.scalar == Scalar::i32 && bits >> 31 == 0 ? 1 : 0;
  switch (draft.random.weighted({5, 3, draft.palette.weight("volatile", 2),
                                 is_natural_int * draft.palette.weight("enum", 1)})) {
    case 0: draft.replace(*node, add_fixed_argument(draft, type, bits)); break;
    case 1: {
      const Term buffer = add_output(draft, type, 1);
      cases::write_scalar(*contents_of(draft.launch.arguments.back()), {0, type.scalar}, bits);
      draft.replace(*node, *buffer);
      break;
    }
    case 2:
      type.is_volatile = true;
      draft.replace(*node, draft.use(draft.declare_in_kernel(draft.build.variable(
                               draft.name("t"), type, draft.build.clone(*node)))));
      break;
    default: draft.replace(*node, declare_enumerator(draft, bits)); break;
  }
  return true;
}

}  // namespace cldelta::generator::mutations
