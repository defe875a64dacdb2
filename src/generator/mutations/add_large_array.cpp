#include "generator/grow/kernel_io.h"
#include "generator/grow/statements.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// Declares the array with an initializer, or fills it in a loop that counts to `length`.
Source declare_large_array(Scope& scope, const Type& type, const Term& length, Nodes& statements) {
  if (scope.random.chance(25)) return grow_variable_of(scope, type, statements);
  const NodePtr variable = scope.build.variable(scope.draft.name("v"), type);
  const auto fill = [&](Scope& inner, const Term& counter) {
    const Term value = counter + grow_leaf(inner, int_type(), {20}).term;
    return Nodes{scope.draft.use(variable)[counter].set(value)};
  };
  append(statements, {variable, count_up(scope, length, type.length, fill)});
  return scope.add(variable, {.bound = usual_bound(type.element->scalar), .writable = true});
}

/// Appends the array and the work on it, and gives a value made of two of its elements.
Term work_on_large_array(Scope& scope, const Type& type, const Term& length, Nodes& statements) {
  const Type& element = *type.element;
  const Source array = declare_large_array(scope, type, length, statements);
  append(statements, grow_statements(scope, 2, 1));
  const Term anywhere = pick_part(scope, array, 0).term;
  const Term early = scope.draft.use(array.declaration)[grow_index(scope, 8, 0)];
  return (element.is_integral() ? anywhere ^ early : anywhere + early).to(element);
}

}  // namespace

/// Adds a private array too large for registers, in the kernel or in a function that it calls, and
/// works on it at computed places.
bool add_large_array(Draft& draft) {
  if (!has_room_for_input(draft) || item_count(draft) > 64 || !draft.palette.permits("array"))
    return false;
  const Site site = draw_converged_site(draft);
  Scope scope(draft, site);
  const Type element = numeric_type(draft.palette.draw_scalar(draft.random));
  if (draft.rounds_loosely(element.scalar)) return false;
  const unsigned most_bytes = draft.random.chance(25) ? 4096 : 512;
  const Type type = lang::array_of(
      element, 256 + draft.random.below(most_bytes / lang::byte_size(element.scalar)));
  // A compiler that knows the number of trips may spend minutes unrolling them.
  const Term length = draft.random.chance(85) ? add_fixed_argument(draft, int_type(), type.length)
                                              : draft.number(type.length);
  Nodes statements;
  if (draft.random.chance(draft.palette.weight("call", 50))) {
    Scope helper(draft);
    const NodePtr parameter = draft.build.parameter(draft.name("x"), uint_type());
    helper.add(parameter, {.bound = usual_bound(Scalar::u32)});
    const NodePtr count = draft.build.parameter(draft.name("x"), int_type());
    const Term result = work_on_large_array(helper, type, draft.use(count), statements);
    statements.push_back(draft.build.return_(result, element));
    const NodePtr function = declare_helper(draft, element, {parameter, count}, statements);
    const Term argument = grow_variable(scope, uint_type(), {}).term;
    statements = {publish(scope, draft.term(draft.build.call(*function, {argument, length})))};
  } else {
    const Term result = work_on_large_array(scope, type, length, statements);
    statements.push_back(publish(scope, result));
    // Were the array in scope later, it could be copied whole.
    statements = {draft.build.block(statements)};
  }
  draft.insert(site, std::move(statements));
  return true;
}

}  // namespace cldelta::generator::mutations
