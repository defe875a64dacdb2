#include <algorithm>
#include <numeric>

#include "generator/grow/values.h"

namespace cldelta::generator {
namespace {

/// Brings an integer within a bound.
Value narrowed(Scope& scope, const Value& value, const Bound& need) {
  if (meets(value.bound, need)) return value;
  const Term& term = value.term;
  const Type type = lang::unqualified(term.type());
  const unsigned bits = std::min(need.bits, value.bound.bits);
  const bool sign_may_stay = value.bound.natural || !need.natural;
  const unsigned shifts = sign_may_stay && scope.palette.permits("shift", type) ? 3 : 0;
  const unsigned divides = sign_may_stay && bits > 1 && lang::byte_size(type.scalar) < 8 &&
                                   scope.palette.permits("modulo", type)
                               ? 1
                               : 0;
  const Bound kept{bits, value.bound.natural};
  switch (scope.random.weighted({4, shifts, divides})) {
    case 0: return {(term & low_bits(bits)).to(type), {bits, true}};
    case 1: return {(term >> (value.bound.bits - bits)).to(type), kept};
    default: return {(term % (low_bits(bits) - scope.random.below(2U))).to(type), kept};
  }
}

Value to_integer(Scope& scope, const Value& value, const Type& type) {
  const bool fits = value.bound.grade == Grade::whole && lang::is_signed(type.scalar) &&
                    meets(value.bound, usual_bound(type.scalar));
  if (value.term.type().is_integral() || fits)
    return {value.term.to(type), converted(value.bound, type.scalar)};
  const std::string name = "convert_" + lang::numeric_name(type) + "_sat";
  return {scope.draft.term(scope.build.builtin_call(name, type, {value.term})),
          usual_bound(type.scalar)};
}

Value to_float(Scope& scope, Value value, const Type& type, Bound need) {
  // A half may overflow, and relaxed math may leave a conversion's rounding out.
  const auto is_loose = [&] {
    const Scalar from = value.term.type().scalar;
    return scope.draft.rounds_loosely(type.scalar) &&
           !(lang::is_float(from) && from <= type.scalar) &&
           !meets(value.bound, {whole_float_bits(type.scalar)});
  };
  const Grade loose = scope.draft.relaxes_math() ? Grade::inexact : Grade::exact;
  if (need.grade < loose && is_loose()) need.grade = Grade::whole;
  if (need.grade == Grade::whole && !meets(value.bound, need)) {
    if (value.term.type().is_floating())
      value = to_integer(scope, value, numeric_type(Scalar::i32, type.lanes));
    value = narrowed(scope, value, tightened(need, value.term.type().scalar));
  }
  Bound bound = converted(value.bound, type.scalar);
  bound.natural = false;
  if (is_loose()) bound.grade = std::max(bound.grade, loose);
  return {value.term.to(type), bound};
}

std::string rounding_suffix(Scope& scope) {
  return scope.random.chance(45) ? "" : scope.random.pick({"_rte", "_rtz", "_rtp", "_rtn"});
}

}  // namespace

Term pick_lanes(Scope& scope, const Term& vector, unsigned count, bool distinct) {
  const unsigned width = vector.type().lanes;
  std::vector<std::uint8_t> lanes(std::max(count, width));
  std::iota(lanes.begin(), lanes.end(), 0);
  std::string spelling;
  if (2 * count == width && scope.random.chance(60)) {
    const unsigned half = scope.random.below(4U);
    spelling = std::array{"lo", "hi", "even", "odd"}[half];
    for (std::uint8_t& lane : lanes)
      lane = static_cast<std::uint8_t>(half < 2 ? half * count + lane : 2 * lane + half - 2);
  } else if (distinct || (count <= width && scope.random.chance(60))) {
    scope.random.shuffle(lanes);
  } else {
    for (std::uint8_t& lane : lanes) lane = static_cast<std::uint8_t>(scope.random.below(width));
  }
  lanes.resize(count);
  if (spelling.empty() && scope.random.chance(15)) {
    spelling = scope.random.pick({"s", "S"});
    for (const unsigned lane : lanes) spelling += "0123456789ABCDEF"[lane];
  }
  return scope.draft.term(scope.build.swizzle(vector, std::move(lanes), std::move(spelling)));
}

Value adapt(Scope& scope, Value value, const Type& type, const Bound& wanted) {
  const Bound need = tightened(wanted, type.scalar);
  if (value.term.type().lanes != type.lanes) {
    if (value.term.type().is_scalar()) {
      const Value lane = adapt(scope, value, lane_type(type), need);
      return {lane.term.to(type), lane.bound};
    }
    value.term = pick_lanes(scope, value.term, type.lanes, false);
  }
  if (type.is_floating()) return to_float(scope, value, type, need);
  if (type.scalar == Scalar::boolean) return {value.term.to(type), usual_bound(type.scalar)};
  return narrowed(scope, to_integer(scope, value, type), need);
}

std::optional<Value> grow_conversion(Scope& scope, const Type& type, const Bound& need, int depth) {
  const Type from = numeric_type(scope.palette.draw_scalar(scope.random), type.lanes);
  if (from.scalar == type.scalar) return std::nullopt;
  const bool is_whole =
      type.is_floating() ? need.grade == Grade::whole || (scope.draft.rounds_loosely(type.scalar) &&
                                                          need.grade != Grade::inexact)
                         : scope.random.chance(30);
  Bound operand_need = finite_bound;
  if (is_whole) operand_need = {std::min(need.bits, whole_float_bits(type.scalar))};
  if (!is_whole && from.is_floating() && type.is_floating())
    operand_need.grade = std::min(need.grade, Grade::exact);
  const Value operand = grow_value(scope, from, operand_need, depth);
  const bool saturates = type.is_integral() && (from.is_floating() || scope.random.chance(70));
  if (!scope.palette.has("convert") || scope.random.chance(40) ||
      !scope.palette.permits(saturates ? "convert_sat" : "convert", from))
    return operand;
  std::string name = "convert_" + lang::numeric_name(type) + (saturates ? "_sat" : "");
  if (from.is_floating() || type.is_floating()) name += rounding_suffix(scope);
  return Value{scope.draft.term(scope.build.builtin_call(name, type, {operand.term})),
               saturates ? usual_bound(type.scalar) : converted(operand.bound, type.scalar)};
}

std::optional<Value> grow_reinterpretation(Scope& scope, const Type& type, const Bound&,
                                           int depth) {
  if (type.is_floating()) return std::nullopt;
  Type from = numeric_type(scope.palette.draw_scalar(scope.random), type.lanes);
  if (lang::byte_size(from.scalar) != lang::byte_size(type.scalar) || from.scalar == type.scalar ||
      (from.is_floating() && scope.draft.relaxes_math()))
    from = integer_like(type, !lang::is_signed(type.scalar));
  if (!scope.palette.permits(from) || !scope.palette.permits("as", from)) return std::nullopt;
  return Value{grow_term(scope, from, depth).as(type), usual_bound(type.scalar)};
}

}  // namespace cldelta::generator
