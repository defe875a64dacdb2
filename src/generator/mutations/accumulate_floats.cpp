#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

NodePtr grow_accumulation(Scope& scope, const Term& sum) {
  const Type& type = sum.type();
  const Palette& palette = scope.palette;
  const Term first = grow_variable(scope, type, finite_bound).term;
  const Term second = grow_leaf(scope, type, finite_bound).term;
  // A factor near 1 keeps a long product in range.
  const NodePtr factor =
      scope.build.number(lane_type(type), scope.random.pick({0.5, 0.75, 0.9, -1.1}));
  const char* fused = type.scalar == Scalar::f32 && scope.random.chance(65) ? "mad" : "fma";
  const unsigned fuses = palette.permits("math") && palette.permits(fused, type) ? 5 : 0;
  switch (scope.random.weighted({6, 2, 2, palette.weight("divide", 2), 3, fuses})) {
    case 0: return sum.set(first * second, BinaryOp::add);
    case 1: return sum.set(first * second, BinaryOp::subtract);
    case 2: return sum.set(factor, BinaryOp::multiply);
    case 3: return sum.set(grow_divisor(scope, type, 1), BinaryOp::divide);
    case 4: return sum.set(sum * factor + first);
    default:
      return sum.set(
          scope.build.builtin_call(fused, {type, {type, type, type}}, {first, second, sum}));
  }
}

}  // namespace

/// Adds what numeric kernels are made of: a float that gathers products, in a loop, and decides
/// nothing.
bool accumulate_floats(Draft& draft) {
  Type type = draft.palette.draw_numeric(draft.random);
  if (!type.is_floating()) type.scalar = Scalar::f32;
  if (!has_room_for_input(draft) || !draft.palette.permits(type)) return false;
  const Site site = draw_site(draft);
  Scope scope(draft, site);
  Nodes statements;
  const Term sum = declare_temporary(scope, "sum", type, grow_term(scope, type, 0), statements);
  const BodyMaker steps = [&](Scope& inner) {
    Nodes body{grow_accumulation(inner, sum)};
    while (inner.random.chance(35)) body.push_back(grow_accumulation(inner, sum));
    return body;
  };
  append(statements, draft.palette.permits("loop") ? grow_loop(scope, steps) : steps(scope));
  if (draft.random.chance(40)) append(statements, under_some_control(scope, steps));
  statements.push_back(publish(scope, sum));
  draft.insert(site, std::move(statements));
  return true;
}

}  // namespace cldelta::generator::mutations
