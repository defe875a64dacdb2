#include "generator/grow/changes.h"

#include <algorithm>

namespace cldelta::generator {
namespace {

/// Of the operands of updates.
constexpr unsigned operand_bits = 2;

/// Its own type, its lanes' or, for a scalar, any other.
Type draw_operand_type(Scope& scope, const Type& updated) {
  if (scope.random.chance(60)) return updated;
  if (updated.is_vector()) return lane_type(updated);
  const Scalar other = scope.palette.draw_scalar(scope.random);
  // With an unsigned operand a negative value would wrap, and a half has few digits.
  return lang::is_signed(other) || other > Scalar::f16 ? numeric_type(other) : updated;
}

/// One update of a whole value, whose bits it adds to.
NodePtr grow_update(Scope& scope, const Term& variable, unsigned& bits) {
  const Type& type = variable.type();
  const std::size_t kind =
      scope.random.weighted({5, 3, scope.palette.weight("multiply", 4),
                             type.is_integral() ? scope.palette.weight("increment", 5) : 0});
  bits += kind == 2 ? operand_bits + 1 : 1;
  if (kind == 3)
    return variable.with(scope.random.pick({UnaryOp::pre_increment, UnaryOp::pre_decrement,
                                            UnaryOp::post_increment, UnaryOp::post_decrement}));
  const Type operand = draw_operand_type(scope, type);
  return variable.set(grow_leaf(scope, operand, {operand_bits}).term.to(operand),
                      static_cast<BinaryOp>(kind));
}

/// A function that stores a grown value behind its pointer.
NodePtr call_with_out_parameter(Scope& scope, const Term& variable) {
  Draft& draft = scope.draft;
  const Type& type = variable.type();
  Scope inner(draft);
  inner.calls = 2;
  const Nodes parameters{scope.build.parameter(draft.name("x"), type),
                         scope.build.parameter(draft.name("x"), lang::pointer_to(type))};
  inner.add(parameters[0], {.bound = usual_bound(type.scalar)});
  const NodePtr store = (*draft.use(parameters[1])).set(grow_term(inner, type, 1));
  const NodePtr function = declare_helper(draft, {}, parameters, {store});
  return scope.build.call(*function, {grow_term(scope, type, 0), variable.address()});
}

/// Stores each lane, or each half, by itself.
Nodes assign_by_parts(Scope& scope, const Term& vector) {
  const unsigned width = vector.type().lanes;
  const unsigned step = width > 4 ? width / 2 : 1;
  Nodes statements;
  for (unsigned first = 0; first < width; first += step) {
    std::vector<std::uint8_t> lanes;
    while (lanes.size() < step) lanes.push_back(static_cast<std::uint8_t>(first + lanes.size()));
    const Term part = scope.draft.term(scope.build.swizzle(vector, std::move(lanes)));
    statements.push_back(part.set(grow_term(scope, part.type(), 0)));
  }
  scope.random.shuffle(statements);
  return statements;
}

}  // namespace

Nodes grow_updates(Scope& scope, int) {
  const std::optional<Value> place = grow_place(scope);
  Type type = scope.palette.draw_numeric(scope.random);
  if (type.is_integral()) type = integer_like(type, true);
  if (!place || !scope.palette.permits(type)) return {};
  // An operand may be a float, which must hold each result.
  const unsigned room = std::min(tightened({}, type.scalar).bits, whole_float_bits(Scalar::f32));
  unsigned bits = scope.random.between(operand_bits, std::max(room / 2, 3U));
  Nodes statements;
  const Term variable = declare_temporary(
      scope, "t", type, without_cast(grow_variable(scope, type, {bits}).term), statements);
  for (unsigned count = scope.random.between(1, 3); count > 0 && bits + operand_bits < room;
       --count) {
    NodePtr update = grow_update(scope, variable, bits);
    if (scope.random.chance(scope.palette.weight("if", 30)))
      update = scope.build.if_(grow_condition(scope, 1), update);
    statements.push_back(update);
  }
  statements.push_back(mix_into(scope, *place, {variable, {bits}}));
  return statements;
}

Nodes grow_late_value(Scope& scope, int) {
  const std::optional<Value> place = grow_place(scope);
  if (!place) return {};
  const Palette& palette = scope.palette;
  const Type type = palette.draw_numeric(scope.random);
  const Bound bound = usual_bound(type.scalar);
  Nodes statements;
  const Term variable = declare_temporary(scope, "t", type, nullptr, statements);
  const auto assignment = [&] { return variable.set(grow_term(scope, type, 1)); };
  switch (scope.random.weighted({3, palette.weight("if", 4),
                                 scope.calls < 2 ? palette.weight("call", 3) : 0,
                                 type.is_vector() ? palette.weight("swizzle", 6) : 0})) {
    case 0: {
      const Term other = declare_temporary(scope, "t", type, nullptr, statements);
      statements.push_back(other.set(assignment()));
      statements.push_back(mix_into(scope, *grow_place(scope), {other, bound}));
      break;
    }
    case 1: {
      const Term condition = grow_condition(scope, 1);
      const Term first = assignment();
      statements.push_back(scope.build.if_(condition, first, assignment()));
      break;
    }
    case 2: statements.push_back(call_with_out_parameter(scope, variable)); break;
    default: append(statements, assign_by_parts(scope, variable)); break;
  }
  statements.push_back(mix_into(scope, *place, {variable, bound}));
  return statements;
}

Nodes grow_cursor(Scope& scope, int) {
  std::vector<Source> arrays = scope.locals;
  std::erase_if(arrays, [](const Source& source) {
    const Type& type = source.declaration->type;
    return !source.facts.writable || std::max(type.length, source.facts.length) < 2 ||
           !type.element->is_numeric();
  });
  if (arrays.empty()) return {};
  const Source array = scope.random.pick(arrays);
  const Term base = scope.draft.term(scope.build.value(scope.draft.use(array.declaration)));
  const Type type = lang::unqualified(*base.type().element);
  const bool is_pointer = scope.random.chance(scope.palette.weight("pointer", 60));
  const bool goes_down = scope.random.chance(30);
  const auto length = static_cast<unsigned>(
      std::min<std::uint64_t>(std::max(array.declaration->type.length, array.facts.length), 3));
  const Term start = scope.draft.number(goes_down ? length : 0);
  Nodes statements;
  const Term cursor = is_pointer ? declare_temporary(scope, "p", base.type(),
                                                     goes_down ? base + start : base, statements)
                                 : declare_temporary(scope, "t", int_type(), start, statements);
  for (unsigned step = 0; step < length; ++step) {
    const Term moved =
        goes_down && scope.random.chance(30)
            ? cursor.set(1, BinaryOp::subtract)
            : cursor.with(goes_down ? UnaryOp::pre_decrement : UnaryOp::post_increment);
    const Term element = is_pointer ? *moved : base[moved];
    NodePtr store = element.set(grow_value(scope, type, array.facts.bound, 0).term);
    if (scope.random.chance(50))
      store =
          mix_into(scope, {element, array.facts.bound}, grow_leaf(scope, type, array.facts.bound));
    if (step > 0 && scope.random.chance(scope.palette.weight("if", 50)))
      store = scope.build.if_(grow_condition(scope, 1), store);
    statements.push_back(store);
  }
  const Term last = is_pointer ? cursor[goes_down ? 0 : -1] : base[goes_down ? cursor : cursor - 1];
  statements.push_back(mix_into(scope, *grow_place(scope), {last, array.facts.bound}));
  return statements;
}

}  // namespace cldelta::generator
