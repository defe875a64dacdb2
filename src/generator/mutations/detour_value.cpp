#include "generator/grow/aggregates.h"
#include "generator/sites.h"
#include "lang/queries.h"

namespace cldelta::generator::mutations {
namespace {

Term new_temporary(Draft& draft, const Type& type) {
  return draft.use(draft.declare_in_kernel(draft.build.variable(draft.name("t"), type)));
}

/// Two l-values for the same bytes of a new object.
std::pair<Term, Term> detour_through_record(Draft& draft, const Type& type, bool is_union) {
  const NodePtr other = draft.build.make(
      lang::Field{"f0"}, is_union ? integer_like(type, false) : numeric_type(Scalar::i8));
  const NodePtr own = draft.build.make(lang::Field{"f1"}, type);
  const Term record =
      new_temporary(draft, declare_record(draft, {.is_union = is_union}, {other, own}));
  return {record.dot(*own), record.dot(is_union ? *other : *own)};
}

std::pair<Term, Term> detour_for(Draft& draft, Type type) {
  const Palette& palette = draft.palette;
  const std::size_t way =
      draft.random.weighted({palette.weight("struct", 2), palette.weight("union", 3),
                             palette.weight("array", 3), palette.weight("volatile", 3)});
  if (way < 2) return detour_through_record(draft, type, way == 1);
  type.is_volatile = way == 3;
  Term place = new_temporary(draft, way == 2 ? lang::array_of(type, 4) : type);
  if (way == 2) place = place[draft.term(draft.build.work_item_call("get_global_id", 0)) & 3];
  return {place, place};
}

}  // namespace

/// Sends a value through memory on its way: a member, a union's other member, an element at a
/// computed place, or a volatile variable.
bool detour_value(Draft& draft) {
  const Node* node = draw_node(draft, [&](const Node& candidate) {
    return is_operand(draft, candidate) && in_kernel(draft, candidate) &&
           !lang::is_constant(candidate);
  });
  if (!node) return false;
  const Type type = numeric_type(node->type.scalar, node->type.lanes);
  const auto [written, read] = detour_for(draft, type);
  draft.replace(*node, written.set(node->shared_from_this()).with(BinaryOp::comma, read.as(type)));
  return true;
}

}  // namespace cldelta::generator::mutations
