#include "generator/grow/builtin_calls.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "case/data.h"
#include "generator/data.h"
#include "generator/feature_names.h"

namespace cldelta::generator {
namespace {

using lang::Precondition;

/// The best grade that a builtin's result has when its arguments have that grade too.
Grade grade_kept_by(const lang::Builtin& builtin) {
  // The other exact ones can make subnormals, or show the sign of a NaN or of an open zero.
  using enum lang::Operation;
  constexpr Operation keep_finite[] = {ceil,   clamp,   fabs,     fdim, floor,  fma,  fmax,
                                       fmin,   max,     maxmag,   min,  minmag, rint, round,
                                       select, shuffle, shuffle2, sign, step,   trunc};
  if (std::find(std::begin(keep_finite), std::end(keep_finite), builtin.operation) !=
      std::end(keep_finite))
    return Grade::finite;
  const bool is_exact =
      builtin.operation == fmod || builtin.operation == remainder || builtin.operation == logb;
  return is_exact ? Grade::exact : Grade::inexact;
}

/// Where OpenCL C 2.0 bounds a function of floats under relaxed math, and its result is finite.
std::optional<lang::Domain> relaxed_domain(Operation operation) {
  switch (operation) {
    case Operation::sin:
    case Operation::cos: return lang::Domain{-3.14, 3.14};
    case Operation::exp:
    case Operation::exp2:
    case Operation::exp10: return lang::Domain{-8, 8};
    case Operation::log:
    case Operation::log2:
    case Operation::sqrt:
    case Operation::rsqrt: return lang::Domain{0x1p-8, 0x1p10};
    default: return std::nullopt;
  }
}

/// Whether relaxed math leaves the overload's result as it is, for any finite arguments.
bool withstands_relaxed_math(const Overload& overload) {
  const lang::Builtin& builtin = *overload.builtin;
  if (overload.signature.result.is_floating()) return grade_kept_by(builtin) == Grade::finite;
  return builtin.family != lang::Family::math && builtin.operation != Operation::signbit;
}

bool takes_bit_field(const lang::Builtin& builtin) {
  return builtin.operation >= Operation::bitfield_insert &&
         builtin.operation <= Operation::bitfield_extract_unsigned;
}

Bound integer_need(Scope& scope, const Overload& overload, std::size_t position) {
  const lang::Builtin& builtin = *overload.builtin;
  const Type& type = overload.signature.parameters[position];
  const bool is_signed = lang::is_signed(type.scalar);
  if (builtin.precondition == Precondition::fits_24_bits) {
    if (!is_signed) return {position == 2 ? 32U : 24U};
    // A signed product must leave room for the sum.
    const unsigned first = 7 + 8 * scope.palette.habit("mul24", 3);
    return {position == 0 ? first : position == 1 ? 30 - first : 29};
  }
  if (builtin.operation == Operation::mad_hi && position == 2 && is_signed)
    return {lang::bit_width(type.scalar) - 3};
  // The offset and the length of a field, each at most half the width.
  if (takes_bit_field(builtin) && position + 2 >= overload.signature.parameters.size())
    return {static_cast<unsigned>(std::countr_zero(lang::bit_width(overload.operand().scalar))) - 1,
            true};
  // An exponent or a degree.
  if (builtin.family == lang::Family::math && builtin.operation != Operation::nan &&
      scope.random.chance(75))
    return {builtin.operation == Operation::ldexp ? 8U : 4U};
  return {};
}

/// Two literals, the first below the second.
std::pair<NodePtr, NodePtr> ordered_literals(Scope& scope, const Type& type) {
  // The upper one is a sum, which a half must hold.
  const Bound halved = type.is_floating() && type.scalar != Scalar::f16
                           ? finite_bound
                           : Bound{lang::bit_width(type.scalar) - 2};
  std::uint64_t low = draw_scalar(scope.random, type.scalar, halved);
  std::uint64_t high = draw_scalar(scope.random, type.scalar, halved);
  if (type.is_floating()) {
    const double start = cases::float_value(type.scalar, low);
    high = cases::float_bits(type.scalar, start + std::fabs(start) / 2 +
                                              std::fabs(cases::float_value(type.scalar, high)) + 1);
  } else if (static_cast<std::int64_t>(high) < static_cast<std::int64_t>(low)) {
    std::swap(low, high);
  }
  return {scope.build.literal(type, low), scope.build.literal(type, high)};
}

/// Two arguments, the first below the second or, unless `is_strict`, equal to it.
std::pair<NodePtr, NodePtr> grow_ordered(Scope& scope, const Type& type, bool is_strict,
                                         const ArgumentMaker& make) {
  if (scope.random.chance(50)) return ordered_literals(scope, type);
  if (is_strict) {
    const Term low = make(type, {10}, {});
    return {low, low + scope.random.between(1, 100)};
  }
  const Term first = make(type, usual_bound(type.scalar), {});
  const Term second = make(type, usual_bound(type.scalar), {});
  const Term is_ordered = first < second;
  return {is_ordered.choose(first, second), is_ordered.choose(second, first)};
}

/// A number from 0 to 1.
NodePtr grow_weight(Scope& scope, const Type& type, const ArgumentMaker& make) {
  constexpr lang::Domain unit{0, 1};
  if (!scope.palette.permits("clamp", type) || scope.random.chance(40))
    return scope.build.literal(type, draw_in_domain(scope.random, type.scalar, unit));
  return scope.build.builtin_call("clamp", type,
                                  {make(type, finite_bound, unit).to(type),
                                   scope.build.number(type, 0), scope.build.number(type, 1)});
}

/// As `grade_kept_by`, for a type that a device may round loosely.
Grade grade_of_result(const Draft& draft, const Overload& overload) {
  const Operation operation = overload.builtin->operation;
  const bool adds = operation == Operation::fma || operation == Operation::fdim;
  return adds && draft.rounds_loosely(overload.signature.result.scalar)
             ? Grade::inexact
             : grade_kept_by(*overload.builtin);
}

/// Whether the builtin suits an expression whose value must meet the need.
bool can_serve(const Draft& draft, const Overload& overload, const Bound& need) {
  const lang::Builtin& builtin = *overload.builtin;
  if (draft.relaxes_math() && !withstands_relaxed_math(overload)) return false;
  if (builtin.accuracy.kind == lang::Accuracy::Kind::unbounded) return false;
  if (builtin.family == lang::Family::math && builtin.precondition != Precondition::none)
    return false;
  if (overload.signature.result.is_floating())
    return grade_of_result(draft, overload) <= need.grade;
  return builtin.family != lang::Family::math;
}

}  // namespace

bool can_be_swept(const Draft& draft, const Overload& overload) {
  const lang::Builtin& builtin = *overload.builtin;
  return !draft.relaxes_math() || withstands_relaxed_math(overload) ||
         (draft.dialect.is_later() && overload.operand().scalar == Scalar::f32 &&
          builtin.precision == lang::Precision::full && relaxed_domain(builtin.operation));
}

Nodes grow_arguments(Scope& scope, const Overload& overload, const Bound& floats,
                     const ArgumentMaker& make) {
  const lang::Builtin& builtin = *overload.builtin;
  const std::vector<Type>& parameters = overload.signature.parameters;
  Nodes arguments(parameters.size() - parameters.back().is_pointer());
  if (builtin.precondition == Precondition::ordered_bounds)
    std::tie(arguments[1], arguments[2]) = grow_ordered(scope, parameters[1], false, make);
  if (builtin.precondition == Precondition::ordered_edges)
    std::tie(arguments[0], arguments[1]) = grow_ordered(scope, parameters[0], true, make);
  if (takes_bit_field(builtin) && scope.random.chance(50)) {
    const unsigned width = lang::bit_width(overload.operand().scalar);
    const unsigned offset = scope.random.chance(25) ? 0 : scope.random.between(0, width);
    const unsigned rest = width - offset;
    arguments[arguments.size() - 2] = scope.draft.number(offset);
    arguments.back() =
        scope.draft.number(scope.random.chance(40) ? rest : scope.random.between(0, rest));
  }
  const bool needs_finite = builtin.precondition != Precondition::none ||
                            builtin.operation == Operation::signbit ||
                            builtin.accuracy.kind == lang::Accuracy::Kind::composite;
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    if (arguments[position]) continue;
    const Type& type = parameters[position];
    lang::Domain domain =
        position < builtin.domains.size() ? builtin.domains[position] : lang::Domain{};
    if (scope.draft.relaxes_math()) domain = relaxed_domain(builtin.operation).value_or(domain);
    if (type.is_integral())
      arguments[position] = make(type, integer_need(scope, overload, position), {});
    else if (builtin.precondition == Precondition::in_domain && domain.high <= 1)
      arguments[position] = grow_weight(scope, type, make);
    else
      arguments[position] = make(type, needs_finite ? finite_bound : floats, domain);
  }
  return arguments;
}

std::optional<Value> grow_builtin_call(Scope& scope, const Type& type, const Bound& need,
                                       int depth) {
  const auto found = scope.draft.dialect.catalogue->by_result.find({type.scalar, type.lanes});
  if (found == scope.draft.dialect.catalogue->by_result.end()) return std::nullopt;
  for (int tries = 0; tries < 8; ++tries) {
    const Overload* overload = scope.palette.draw_overload(scope.random, found->second);
    if (!overload || !can_serve(scope.draft, *overload, need)) continue;
    const lang::Builtin& builtin = *overload->builtin;
    if (!scope.palette.has(feature_of(builtin.family))) continue;
    // A driver compiles a math function once for each lane.
    if (builtin.family == lang::Family::math && type.lanes >= 8 && scope.random.chance(90))
      continue;
    const Bound floats{.grade =
                           type.is_integral() ? Grade::exact : std::min(need.grade, Grade::exact)};
    Nodes arguments = grow_arguments(
        scope, *overload, floats,
        [&](const Type& parameter, const Bound& bound, const lang::Domain&) {
          return grow_value(scope, parameter, bound, operand_depth(scope, depth)).term;
        });
    const Term call = scope.draft.term(
        scope.build.builtin_call(builtin.name, overload->signature, std::move(arguments)));
    return Value{call, type.is_integral()
                           ? usual_bound(type.scalar)
                           : Bound{.grade = std::max(floats.grade,
                                                     grade_of_result(scope.draft, *overload))}};
  }
  return std::nullopt;
}

}  // namespace cldelta::generator
