#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// The same element, found by adding its offset in bytes.
Term through_bytes(Draft& draft, const Term& base, const Term& position) {
  const Type& element = *base.type().element;
  Type byte = lang::in_space(numeric_type(Scalar::u8), element.space);
  byte.is_const = element.is_const;
  byte.is_volatile = element.is_volatile;
  const auto size = draft.layout().size_of(element);
  return *(base.to(lang::pointer_to(byte)) + position.to(int_type()) * size).to(base.type());
}

}  // namespace

/// Spells `a[i]` another way: through a pointer that is offset, made volatile or cast to bytes, or
/// with a negative index.
bool respell_access(Draft& draft) {
  const Node* node = draw_node(draft, [&](const Node& candidate) {
    // A member may be packed, and a pointer to it misaligned.
    return candidate.is<lang::Index>() && candidate.type.is_numeric() &&
           !candidate.type.is_atomic && candidate.child(0).type.is_pointer() &&
           !lang::contains(candidate.child(0), std::mem_fn(&Node::is<lang::Member>)) &&
           !is_op(*draft.index.parent(candidate), UnaryOp::address_of);
  });
  if (!node) return false;
  const Term base = draft.term(node->children[0]);
  const Term position = draft.term(node->children[1]);
  const Palette& palette = draft.palette;
  const bool is_accessed_whole = !draft.index.parent(*node)->is<lang::Swizzle>();
  // Clang gives a compound literal no address space, and so refuses to cast a pointer to one.
  const unsigned casts = palette.permits("pointer-cast") &&
                         !lang::contains(*base.node, std::mem_fn(&Node::is<lang::CompoundLiteral>));
  switch (draft.random.weighted({2, 3, casts * palette.weight("uchar", 4),
                                 is_accessed_whole ? casts * palette.weight("volatile", 2) : 0})) {
    case 0: draft.replace(*node, *(position + base)); break;
    case 1: draft.replace(*node, (base + position + 1)[-1]); break;
    case 2: draft.replace(*node, through_bytes(draft, base, position)); break;
    default: {
      Type target = node->type;
      target.is_volatile = true;
      draft.replace(*node, base.to(lang::pointer_to(target))[position]);
    }
  }
  return true;
}

}  // namespace cldelta::generator::mutations
