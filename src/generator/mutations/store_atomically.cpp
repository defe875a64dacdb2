#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// The atomic builtin that does what an assignment does; null if there is none.
const char* atomic_for(const Node& assignment) {
  const Node& target = assignment.child(0);
  const bool is_shared =
      target.type.space == AddressSpace::global || target.type.space == AddressSpace::local;
  const bool is_element = target.is<lang::Index>() || is_op(target, UnaryOp::dereference);
  const auto is_member = [](const Node& node) { return node.is<lang::Member>(); };
  if (!is_shared || !is_element || !target.type.is_scalar() ||
      lang::byte_size(target.type.scalar) != 4 ||
      !lang::same_type(target.type, assignment.child(1).type) || lang::contains(target, is_member))
    return nullptr;
  const std::optional<BinaryOp> op = assignment.as<lang::Assign>().op;
  if (!op) return "atomic_xchg";
  if (target.type.is_floating()) return nullptr;
  switch (*op) {
    case BinaryOp::add: return "atomic_add";
    case BinaryOp::subtract: return "atomic_sub";
    case BinaryOp::bit_and: return "atomic_and";
    case BinaryOp::bit_or: return "atomic_or";
    case BinaryOp::bit_xor: return "atomic_xor";
    default: return nullptr;
  }
}

}  // namespace

/// Replaces an assignment to global or local memory by an atomic operation.
bool store_atomically(Draft& draft) {
  const Node* node = draw_node(draft, [&](const Node& candidate) {
    return candidate.is<lang::Assign>() && is_statement(draft, candidate) && atomic_for(candidate);
  });
  // The reference can only explore the paths of work-items that are independent.
  if (!node || draft.knowledge.forks || draft.dialect.target.language_version < 110) return false;
  Type cell = node->child(0).type;
  cell.is_volatile = true;
  const lang::Signature signature{node->type, {lang::pointer_to(cell), node->type}};
  draft.replace(*node, draft.build.builtin_call(
                           atomic_for(*node), signature,
                           {draft.term(node->children[0]).address(), node->children[1]}));
  return true;
}

}  // namespace cldelta::generator::mutations
