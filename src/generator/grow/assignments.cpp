#include "generator/feature_names.h"
#include "generator/grow/aggregates.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/own_memory.h"
#include "generator/grow/statements.h"

namespace cldelta::generator {
namespace {

/// Whether it wraps, or is computed in a type so much wider that it cannot overflow.
bool cannot_overflow(const Type& type) {
  return !lang::is_signed(type.scalar) || (type.is_scalar() && lang::byte_size(type.scalar) < 4);
}

/// Whether it may hold any value of its type, and so, if it is a float, any sum of them.
bool takes_any_value(const Scope& scope, const Value& place) {
  const Scalar scalar = place.term.type().scalar;
  return scalar != Scalar::boolean && !scope.draft.rounds_loosely(scalar) &&
         meets(usual_bound(scalar), place.bound);
}

NodePtr grow_integer_update(Scope& scope, const Term& place, int depth) {
  const Type type = lang::unqualified(place.type());
  const unsigned wraps = cannot_overflow(type) ? 1 : 0;
  // From add to shift_right, then the increments. Some would soon leave a value that tells nothing.
  const std::size_t choice =
      scope.random.weighted({20 * wraps, 10 * wraps, 8 * wraps, 2, 1, 2, 2, 20, 2, 2, 6 * wraps});
  if (choice > static_cast<std::size_t>(BinaryOp::shift_right))
    return place.with(scope.random.pick({UnaryOp::pre_increment, UnaryOp::pre_decrement,
                                         UnaryOp::post_increment, UnaryOp::post_decrement}));
  auto op = static_cast<BinaryOp>(choice);
  if (!scope.palette.permits(feature_of(op), lang::promoted(type))) op = BinaryOp::bit_xor;
  if (lang::is_shift(op)) return place.set(grow_shift_count(scope, type, depth), op);
  if (op == BinaryOp::divide || op == BinaryOp::remainder)
    return place.set(grow_divisor(scope, type, depth), op);
  const bool is_promoted = !lang::same_type(lang::promoted(type), type);
  const Bound need = is_promoted && op == BinaryOp::multiply ? Bound{14} : Bound{};
  // The operand of a bitwise operator may be any integer, and that of a vector one lane.
  const bool may_differ = type.is_vector() || op >= BinaryOp::bit_and;
  const Type operand = !may_differ || scope.random.chance(80) ? type
                       : type.is_vector()                     ? lane_type(type)
                                          : numeric_type(scope.palette.draw_integer(scope.random));
  return place.set(grow_value(scope, operand, need, depth).term.to(operand), op);
}

/// A parameter of the kernel that this scope alone changes.
Source add_changed_argument(Scope& scope) {
  Draft& draft = scope.draft;
  Type type = draw_element_type(scope);
  if (draft.layout().size_of(type) > most_bytes_by_value ||
      (type.is_record() && !scope.palette.permits("by-value")))
    type = int_type();
  Source argument = add_argument(draft, type, {.bound = usual_bound(type.scalar)});
  argument.facts.uniform = draft.knowledge.facts[argument.declaration->id].uniform = false;
  argument.facts.writable = true;
  return scope.locals.emplace_back(argument);
}

Type draw_array_type(Scope& scope, Type element) {
  if (scope.random.chance(scope.palette.weight("struct", 12))) element = grow_record_type(scope, 0);
  if (element.is_scalar() && scope.random.chance(scope.palette.weight("multi-array", 25)))
    element = lang::array_of(element, scope.random.between(2, 3));
  return lang::array_of(element, scope.random.between(2, element.is_scalar() ? 8 : 3));
}

}  // namespace

Term declare_temporary(Scope& scope, std::string_view stem, const Type& type, NodePtr value,
                       Nodes& statements) {
  statements.push_back(scope.build.variable(scope.draft.name(stem), type, std::move(value)));
  return scope.draft.use(statements.back());
}

Source grow_variable_of(Scope& scope, const Type& type, Nodes& statements) {
  Facts facts{.bound = usual_bound(lang::innermost_element(type).scalar), .writable = true};
  NodePtr initializer;
  if (type.is_numeric()) {
    // A signed variable with room to spare can be added to without a mask.
    if (!cannot_overflow(type) && scope.random.chance(35))
      facts.bound.bits = facts.bound.bits / 2 - 1;
    if (type.is_floating())
      facts.bound = scope.random.pick({Bound{10}, finite_bound, finite_bound, exact_bound});
    // A compiler must notice when a variable that starts alike in all work-items ceases to be.
    Scope start = scope.random.chance(20) ? scope.uniform() : scope;
    initializer = without_cast(grow_value(start, type, facts.bound, scope.random.below(2)).term);
  } else if (type.is_record() && scope.random.chance(20)) {
    initializer = grow_record_value(scope, type, 1);
  } else {
    initializer = grow_initializer(scope, type, 0);
  }
  statements.push_back(scope.build.variable(scope.draft.name("v"), type, initializer));
  return scope.add(statements.back(), facts);
}

Source grow_state(Scope& scope, Nodes& statements) {
  const Palette& palette = scope.palette;
  Type type = palette.draw_numeric(scope.random);
  const unsigned in_buffer = scope.in_kernel && has_room_for_input(scope.draft) ? 1 : 0;
  switch (scope.random.weighted({60, palette.weight("array", 18), palette.weight("struct", 20),
                                 in_buffer * palette.weight("pointer", 20), in_buffer * 9,
                                 palette.weight("bool", 3)})) {
    case 0: type.is_volatile = scope.random.chance(palette.weight("volatile", 8)); break;
    case 1: type = draw_array_type(scope, type); break;
    case 2: type = grow_record_type(scope, 1); break;
    case 3:
      type = draw_element_type(scope);
      return grow_own_memory(scope, type, draw_memory(scope), statements);
    case 4: return add_changed_argument(scope);
    default: type = numeric_type(Scalar::boolean); break;
  }
  return grow_variable_of(scope, type, statements);
}

Nodes grow_computation(Scope& scope, const BodyMaker& change) {
  Nodes statements;
  std::vector<Source> variables;
  for (std::size_t count = 1 + scope.random.weighted({50, 40, 10}); count > 0; --count)
    variables.push_back(grow_state(scope, statements));
  append(statements, change(scope));
  append(statements, publish_variables(scope, variables));
  return statements;
}

std::optional<Value> grow_place(Scope& scope) {
  std::vector<Source> sources = scope.sources();
  std::erase_if(sources, [](const Source& source) { return !source.facts.writable; });
  if (sources.empty()) return std::nullopt;
  // The latest are the ones that are yet to be published.
  const std::size_t among =
      scope.random.chance(85) ? std::min<std::size_t>(sources.size(), 3) : sources.size();
  Value place = pick_part(scope, sources[sources.size() - 1 - scope.random.below(among)], 0);
  while (place.term.type().is_vector() &&
         scope.random.chance(std::min(scope.palette.weight("swizzle", 30), 60U))) {
    const unsigned width = place.term.type().lanes;
    place.term = pick_lanes(scope, place.term,
                            scope.random.pick({1U, 2U, std::max(width / 2, 1U), width}), true);
  }
  return place;
}

NodePtr grow_assignment(Scope& scope, const Value& place, int depth) {
  const Type type = lang::unqualified(place.term.type());
  if (takes_any_value(scope, place) && scope.random.chance(70)) {
    if (type.is_integral()) return grow_integer_update(scope, place.term, depth);
    const BinaryOp op = scope.random.pick({BinaryOp::add, BinaryOp::subtract});
    return place.term.set(grow_value(scope, type, place.bound, depth).term, op);
  }
  if (type.scalar == Scalar::boolean && scope.random.chance(50)) {
    const BinaryOp op =
        scope.random.pick({BinaryOp::bit_and, BinaryOp::bit_or, BinaryOp::bit_xor, BinaryOp::add});
    return place.term.set(grow_value(scope, int_type(), {2}, depth).term, op);
  }
  return place.term.set(grow_value(scope, type, place.bound, depth + 1).term);
}

NodePtr mix_into(Scope& scope, const Value& place, const Value& value) {
  const Type type = lang::unqualified(place.term.type());
  const Term adapted = adapt(scope, value, type, place.bound).term;
  if (type.is_integral()) return place.term.set(adapted, BinaryOp::bit_xor);
  return takes_any_value(scope, place) ? place.term.set(adapted, BinaryOp::add)
                                       : place.term.set(adapted);
}

NodePtr grow_reduction(Scope& scope, const Value& place, const Value& value) {
  const Type type = lang::unqualified(place.term.type());
  const bool may_add = type.is_integral() && takes_any_value(scope, place) && cannot_overflow(type);
  const std::size_t kind =
      scope.random.weighted({4, may_add ? 8U : 0U, scope.palette.weight("conditional", 4),
                             scope.palette.weight("if", 3)});
  if (kind == 0) return mix_into(scope, place, value);
  const Term adapted = adapt(scope, value, type, place.bound).term;
  if (kind == 1) return place.term.set(adapted, BinaryOp::add);
  if (kind == 3) return scope.build.if_(grow_condition(scope, 1), place.term.set(adapted));
  const BinaryOp op = scope.random.pick(
      {BinaryOp::less, BinaryOp::less_equal, BinaryOp::greater, BinaryOp::greater_equal});
  return place.term.set(adapted.with(op, place.term).choose(adapted, place.term));
}

}  // namespace cldelta::generator
