#include "generator/grow/statements.h"

namespace cldelta::generator {
namespace {

Term idiom_variable(Scope& scope, const Type& type, const Term& value, Nodes& statements) {
  return declare_temporary(scope, "t", type, without_cast(value), statements);
}

Type draw_wrapping_type(Scope& scope) {
  return integer_like(lang::promoted(numeric_type(scope.palette.draw_integer(scope.random))),
                      false);
}

/// Sums of a counter's powers, and other recurrences that have a closed form.
Term recurrence_idiom(Scope& scope, Nodes& statements) {
  const Type type = draw_wrapping_type(scope);
  const Term sum = idiom_variable(scope, type, grow_term(scope, type, 0), statements);
  const unsigned bits = scope.trips > 4 ? 3 : 6;
  const Term end = grow_variable(scope, int_type(), {bits, scope.random.chance(70)}).term;
  statements.push_back(count_up(scope, end, low_bits(bits), [&](Scope& inner, const Term& counter) {
    const Term step = grow_term(inner, type, 0);
    const Term terms[] = {counter, counter * counter, counter * step, step,
                          counter * counter * counter + step};
    const Term term = scope.random.pick(terms);
    return Nodes{scope.random.chance(80) ? sum.set(term, BinaryOp::add) : sum.set(sum * 3 + term)};
  }));
  return sum;
}

/// Loops that count set bits, significant bits or digits.
Term bit_count_idiom(Scope& scope, Nodes& statements) {
  const Type type = draw_wrapping_type(scope);
  const Term rest = idiom_variable(scope, type, grow_variable(scope, type, {}).term, statements);
  const Term count = idiom_variable(scope, int_type(), scope.draft.number(0), statements);
  const Term steps[] = {rest.set(rest - 1, BinaryOp::bit_and), rest.set(1, BinaryOp::shift_right),
                        rest.set(1, BinaryOp::shift_left), rest.set(10, BinaryOp::divide)};
  statements.push_back(scope.build.while_(
      rest, scope.build.block({scope.random.pick(steps), count.with(UnaryOp::post_increment)})));
  return count;
}

/// A checksum, or a reversal, one bit at a time.
Term bitwise_idiom(Scope& scope, Nodes& statements) {
  const Type type = draw_wrapping_type(scope);
  const Term bits = idiom_variable(scope, type, grow_variable(scope, type, {}).term, statements);
  const Term other = grow_term(scope, type, 0);
  const unsigned trips = scope.random.pick({8U, 8U, lang::bit_width(type.scalar)});
  statements.push_back(
      count_up(scope, scope.draft.number(trips), trips, [&](Scope&, const Term& counter) {
        return Nodes{scope.random.chance(50)
                         ? bits.set((bits & 1).choose((bits >> 1) ^ other, bits >> 1))
                         : bits.set((bits << 1) | ((other >> counter) & 1))};
      }));
  return bits;
}

Term common_divisor_idiom(Scope& scope, Nodes& statements) {
  const Type type = draw_wrapping_type(scope);
  const Term larger = idiom_variable(scope, type, grow_variable(scope, type, {}).term, statements);
  const Term smaller = idiom_variable(scope, type, grow_term(scope, type, 0), statements);
  Nodes body;
  const Term rest = idiom_variable(scope, type, larger % smaller, body);
  append(body, {larger.set(smaller), smaller.set(rest)});
  statements.push_back(scope.build.while_(smaller, scope.build.block(std::move(body))));
  return larger;
}

/// Fills an array, or moves its elements by one.
Nodes array_idiom(Scope& scope, const Source& source) {
  const Term array = scope.draft.use(source.declaration);
  const std::uint64_t length = array.type().length;
  const bool fills = array.type().element->is_numeric() && scope.random.chance(50);
  const std::uint64_t trips = length - !fills;
  const Term end =
      scope.random.chance(50) ? scope.draft.number(trips) : grow_index(scope, trips + 1, 0);
  return {count_up(scope, end, trips, [&](Scope& inner, const Term& counter) {
    if (!fills) return Nodes{array[counter].set(array[counter + 1])};
    const Type type = lang::unqualified(*array.type().element);
    return Nodes{array[counter].set(
        grow_value(inner, type, source.facts.bound, scope.random.below(2)).term)};
  })};
}

}  // namespace

Nodes grow_loop_idiom(Scope& outer) {
  Scope scope = outer.diverged();
  for (const Source& source : scope.locals)
    if (source.facts.writable && source.declaration->type.length > 1 &&
        !source.declaration->type.element->is_array() &&
        source.declaration->type.length * scope.trips < 2048 && scope.random.chance(50))
      return array_idiom(scope, source);
  const std::optional<Value> place = grow_place(scope);
  if (!place || scope.trips > 16) return {};
  Nodes statements;
  const Term result = scope.random.pick({recurrence_idiom, recurrence_idiom, bit_count_idiom,
                                         bitwise_idiom, common_divisor_idiom})(scope, statements);
  statements.push_back(mix_into(scope, *place, {result, usual_bound(result.type().scalar)}));
  return statements;
}

}  // namespace cldelta::generator
