#include "generator/grow/builtin_calls.h"

#include <algorithm>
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

Bound integer_need(const lang::Builtin& builtin, const Type& type, std::size_t position) {
  const bool is_signed = lang::is_signed(type.scalar);
  if (builtin.precondition == Precondition::fits_24_bits)
    return {position == 2 ? (is_signed ? 29U : 32U) : (is_signed ? 15U : 24U)};
  if (builtin.operation == Operation::mad_hi && position == 2 && is_signed)
    return {lang::bit_width(type.scalar) - 3};
  // An exponent or a degree.
  if (builtin.family == lang::Family::math && builtin.operation != Operation::nan)
    return {builtin.operation == Operation::ldexp ? 8U : 4U};
  return {};
}

/// Two literals, the first below the second.
std::pair<NodePtr, NodePtr> ordered_literals(Scope& scope, const Type& type) {
  const Bound halved = type.is_floating() ? finite_bound : Bound{lang::bit_width(type.scalar) - 2};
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

/// Whether the builtin suits an expression whose value must meet the need.
bool can_serve(const Overload& overload, const Bound& need) {
  const lang::Builtin& builtin = *overload.builtin;
  if (builtin.accuracy.kind == lang::Accuracy::Kind::unbounded) return false;
  if (builtin.family == lang::Family::math && builtin.precondition != Precondition::none)
    return false;
  if (overload.signature.result.is_floating()) return grade_kept_by(builtin) <= need.grade;
  return builtin.family != lang::Family::math;
}

}  // namespace

Nodes grow_arguments(Scope& scope, const Overload& overload, const Bound& floats,
                     const ArgumentMaker& make) {
  const lang::Builtin& builtin = *overload.builtin;
  const std::vector<Type>& parameters = overload.signature.parameters;
  Nodes arguments(parameters.size() - parameters.back().is_pointer());
  if (builtin.precondition == Precondition::ordered_bounds)
    std::tie(arguments[1], arguments[2]) = ordered_literals(scope, parameters[1]);
  if (builtin.precondition == Precondition::ordered_edges)
    std::tie(arguments[0], arguments[1]) = ordered_literals(scope, parameters[0]);
  const bool needs_finite = builtin.precondition != Precondition::none ||
                            builtin.operation == Operation::signbit ||
                            builtin.accuracy.kind == lang::Accuracy::Kind::composite;
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    if (arguments[position]) continue;
    const Type& type = parameters[position];
    const lang::Domain domain =
        position < builtin.domains.size() ? builtin.domains[position] : lang::Domain{};
    if (type.is_integral())
      arguments[position] = make(type, integer_need(builtin, type, position), {});
    else if (builtin.precondition == Precondition::in_domain && domain.high <= 1)
      arguments[position] =
          scope.build.literal(type, draw_in_domain(scope.random, type.scalar, domain));
    else
      arguments[position] = make(type, needs_finite ? finite_bound : floats, domain);
  }
  return arguments;
}

std::optional<Value> grow_builtin_call(Scope& scope, const Type& type, const Bound& need,
                                       int depth) {
  const auto found = scope.draft.pool.catalogue->by_result.find({type.scalar, type.lanes});
  if (found == scope.draft.pool.catalogue->by_result.end()) return std::nullopt;
  for (int tries = 0; tries < 8; ++tries) {
    const Overload* overload = scope.palette.draw_overload(scope.random, found->second);
    if (!overload || !can_serve(*overload, need)) continue;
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
                           : Bound{.grade = std::max(floats.grade, grade_kept_by(builtin))}};
  }
  return std::nullopt;
}

}  // namespace cldelta::generator
