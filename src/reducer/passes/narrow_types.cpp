#include <set>

#include "case/data.h"
#include "reducer/editing/types.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

using lang::Scalar;

std::vector<Scalar> plainer_scalars(const Type& type) {
  if (type.scalar == Scalar::i32) return {};
  if (type.scalar == Scalar::u32 || type.scalar == Scalar::f32) return {Scalar::i32};
  if (type.is_floating()) return {Scalar::f32};
  if (lang::is_signed(type.scalar)) return {Scalar::i32};
  return {Scalar::i32, Scalar::u32};
}

/// The change made throughout, in literals too, since overloads need their arguments to agree.
Move swapped_throughout(const Subject& subject, Scalar from, Scalar to) {
  Move move{.edits = change_types(subject.syntax, swapping_scalar(from, to)), .worth = 1};
  if (lang::is_float(from) != lang::is_float(to)) return move;
  for (const Node* literal : subject.syntax.all<lang::Literal>())
    if (const std::uint64_t bits = literal->as<lang::Literal>().bits; literal->type.scalar == from)
      move.edits.push_back(lang::replace(
          *literal, subject.builder.literal(
                        lang::numeric_type(to),
                        lang::is_float(to) ? cases::float_bits(to, cases::float_value(from, bits))
                                           : lang::canonical(to, bits))));
  return move;
}

}  // namespace

/// Changes a type to int, uint or float: in one place, or throughout.
Moves narrow_types(const Subject& subject) {
  Moves moves;
  std::set<std::pair<Scalar, Scalar>> swaps;
  for (const Node* node : subject.syntax.nodes()) {
    const Type* spelled = spelled_type(*node);
    const Type* inner = spelled;
    while (inner && inner->element) inner = inner->element.get();
    if (!inner || !inner->is_numeric()) continue;
    for (const Scalar plainer : plainer_scalars(*inner)) {
      const Type changed = *changed_type(*spelled, swapping_scalar(inner->scalar, plainer));
      moves.push_back({.edits = {lang::replace(*node, respelled(*node, changed))}});
      swaps.emplace(inner->scalar, plainer);
    }
  }
  for (const auto& [from, to] : swaps)
    if (Move move = swapped_throughout(subject, from, to); move.edits.size() > 1)
      moves.push_back(std::move(move));
  return moves;
}

}  // namespace cldelta::reducer
