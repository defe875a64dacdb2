#include "generator/feature_names.h"
#include "generator/grow/builtin_calls.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/sweep.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

const Overload* draw_computation(Draft& draft) {
  const std::vector<Overloads>& computations = draft.dialect.catalogue->computations;
  // Math functions are slow to compile, so one to a kernel is enough.
  const bool has_math = lang::contains(draft.kernel, [](const Node& node) {
    return builtin_of(node) && builtin_of(node)->family == lang::Family::math;
  });
  std::vector<unsigned> weights;
  weights.reserve(computations.size());
  for (const Overloads& overloads : computations) {
    const lang::Builtin& builtin = *overloads.front().builtin;
    // An integer function has eight types to go wrong in. An unbounded one can only fail to run.
    unsigned weight = builtin.family == lang::Family::integer ? 12 : 4;
    if (builtin.accuracy.kind == lang::Accuracy::Kind::unbounded ||
        builtin.precision == lang::Precision::half)
      weight = 1;
    if (draft.palette.wants(feature_of(builtin.family))) weight *= 20;
    if (draft.palette.wants(feature_of(builtin))) weight *= 100;
    if (has_math && builtin.family == lang::Family::math && !draft.palette.wants("math"))
      weight = 0;
    weights.push_back(weight);
  }
  const Overloads& overloads = computations[draft.random.weighted(weights)];
  // Libraries build most wide overloads from the narrow ones, and a device may lack doubles.
  const Overload* best = nullptr;
  const auto cost = [](const Overload& overload) {
    const Type& first = overload.signature.parameters.front();
    return first.lanes * (first.scalar == Scalar::f64 ? 3 : 1);
  };
  for (int draws = overloads.front().builtin->family == lang::Family::math ? 4 : 2; draws > 0;
       --draws) {
    const Overload* overload = draft.palette.draw_overload(draft.random, overloads);
    if (overload && can_be_swept(draft, *overload) && (!best || cost(*overload) < cost(*best)))
      best = overload;
  }
  return best;
}

/// An object in the address space, for a builtin to store its second result in.
Term second_result(Draft& draft, const Type& object, Nodes& statements) {
  const Type type = lang::unqualified(object);
  if (object.space == AddressSpace::local) {
    const Term cells = add_local(draft, type, group_size(draft));
    return cells[local_number(draft)];
  }
  statements.push_back(draft.build.variable(draft.name("t"), type));
  return draft.use(statements.back());
}

}  // namespace

/// Calls one builtin on many inputs, edge cases among them, and stores each result as it is, so
/// that it is judged against the builtin's own bound.
bool sweep_builtin(Draft& draft) {
  const Overload* overload = draw_computation(draft);
  if (!overload || !has_room_for_input(draft)) return false;
  const lang::Signature& signature = overload->signature;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  Sweep sweep(scope, signature.parameters.front().lanes);
  Nodes arguments =
      grow_arguments(scope, *overload, inexact_bound,
                     [&](const Type& type, const Bound& bound, const lang::Domain& domain) {
                       return sweep.operand(type, bound, domain);
                     });
  Nodes statements;
  NodePtr copy_out;
  if (const Type& last = signature.parameters.back(); last.is_pointer()) {
    const Term output = sweep.result(*last.element);
    const bool is_direct = last.element->space == AddressSpace::global;
    const Term object = is_direct ? output : second_result(draft, *last.element, statements);
    arguments.push_back(object.address());
    if (!is_direct) copy_out = output.set(object);
  }
  const NodePtr call =
      draft.build.builtin_call(overload->builtin->name, signature, std::move(arguments));
  statements.push_back(sweep.result(signature.result).set(call));
  if (copy_out) statements.push_back(copy_out);
  draft.insert(site, sweep.finish(std::move(statements)));
  return true;
}

}  // namespace cldelta::generator::mutations
