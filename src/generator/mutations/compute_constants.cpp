#include <algorithm>

#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// A literal would be folded by Clang. A variable leaves that to the optimizer behind it.
void declare_known_value(Scope& scope, const Type& type, Nodes& statements) {
  const Value value =
      grow_literal(scope, type, scope.random.chance(50) ? exact_bound : Bound{.bits = 10});
  statements.push_back(scope.build.variable(scope.draft.name("c"), type, without_cast(value.term)));
  scope.add(statements.back(), {.bound = value.bound, .uniform = true});
}

Term grow_known_operation(Scope& scope, const Type& type) {
  // An inexact builtin is a math function, which is slow to compile.
  const Bound builtins_need = scope.random.chance(15) ? inexact_bound : exact_bound;
  std::optional<Value> value;
  switch (scope.random.weighted({45, 25, 30})) {
    case 0: value = grow_builtin_call(scope, type, tightened(builtins_need, type.scalar), 1); break;
    case 1: value = grow_conversion(scope, type, tightened(inexact_bound, type.scalar), 1); break;
    default: break;
  }
  return (value ? adapt(scope, *value, type, inexact_bound)
                : grow_value(scope, type, inexact_bound, 1))
      .term;
}

}  // namespace

/// Stores the results of several operations on known values. A compiler computes those itself, with
/// code that no loaded value reaches.
bool compute_constants(Draft& draft) {
  if (!has_room_for_input(draft)) return false;
  const Site site = draw_converged_site(draft);
  Scope known(draft);
  const auto draw_type = [&] {
    const auto any = static_cast<Scalar>(draft.random.between(static_cast<unsigned>(Scalar::i8),
                                                              static_cast<unsigned>(Scalar::f64)));
    const bool is_there = any != Scalar::f16 || draft.dialect.target.has("cl_khr_fp16");
    return is_there && draft.palette.permits(numeric_type(any))
               ? any
               : draft.palette.draw_scalar(draft.random);
  };
  const unsigned lanes = std::min<unsigned>(draft.palette.draw_numeric(draft.random).lanes, 4);
  const Type type = numeric_type(draw_type(), lanes);
  const Type other = numeric_type(draw_type(), lanes);
  if (!draft.palette.permits(type) || !draft.palette.permits(other)) return false;

  Nodes statements;
  for (const Type* held : {&type, &type, &type, &other})
    declare_known_value(known, *held, statements);
  const unsigned count = draft.random.between(3, 8);
  const Term item = item_number(draft);
  const Term output = add_output(draft, type, item_count(draft) * count);
  for (unsigned number = 0; number < count; ++number) {
    const Term result = grow_known_operation(known, type);
    statements.push_back(output[item * count + number].set(result));
  }
  draft.insert(site, {draft.build.block(std::move(statements))});
  return true;
}

}  // namespace cldelta::generator::mutations
