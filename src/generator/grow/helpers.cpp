#include <algorithm>

#include "generator/grow/aggregates.h"
#include "generator/grow/pointers.h"
#include "generator/grow/statements.h"

namespace cldelta::generator {
namespace {

/// A new function's parameters and scope, with the arguments of its first call.
struct NewHelper {
  explicit NewHelper(Scope& caller) : scope(caller.draft) {
    scope.calls = caller.calls + 1;
    scope.trips = std::max(caller.trips, 4U);
  }

  void pass(const Type& type, const Facts& facts, NodePtr argument) {
    parameters.push_back(scope.build.parameter(scope.draft.name("x"), type));
    scope.add(parameters.back(), facts);
    arguments.push_back(std::move(argument));
  }

  /// Passes the address of an array's elements or of a variable, or a pointer as it is.
  void pass_pointer(const Source& source, bool writable) {
    const Term object = scope.draft.use(source.declaration);
    const Type& type = object.type();
    const NodePtr address =
        scope.build.value(type.is_pointer() || type.is_array() ? object : object.address());
    const std::uint64_t length =
        type.is_pointer() ? source.facts.length : std::max<std::uint64_t>(type.length, 1);
    const bool is_generic = scope.random.chance(scope.palette.weight("generic", 50));
    pass(is_generic ? generic_if_possible(address->type) : address->type,
         {.bound = source.facts.bound, .writable = writable, .length = length}, address);
    // Written as an array, a parameter without an address space points to private memory.
    if (type.is_array() && parameters.back()->type.element->space != AddressSpace::generic &&
        scope.random.chance(35))
      parameters.back() = lang::with_form(
          *parameters.back(), lang::Parameter{lang::name_of(*parameters.back()),
                                              scope.random.pick({std::uint64_t{0}, length})});
  }

  Scope scope;
  Nodes parameters;
  Nodes arguments;
};

void pass_values(Scope& caller, NewHelper& helper, unsigned count, int depth) {
  std::vector<Source> objects = caller.sources();
  std::erase_if(objects,
                [](const Source& source) { return source.declaration->type.is_numeric(); });
  for (; count > 0; --count) {
    if (!objects.empty() && caller.random.chance(35)) {
      const Source object = caller.random.pick(objects);
      if (object.declaration->type.is_record() && caller.palette.permits("by-value") &&
          caller.random.chance(70))
        helper.pass(lang::unqualified(object.declaration->type), {.writable = true},
                    caller.draft.use(object.declaration));
      else
        helper.pass_pointer(object, false);
      continue;
    }
    const Type type = caller.random.chance(caller.palette.weight("bool", 6))
                          ? numeric_type(Scalar::boolean)
                          : caller.palette.draw_numeric(caller.random);
    const Term argument = grow_term(caller, type, operand_depth(caller, depth));
    helper.pass(type, {.bound = usual_bound(type.scalar), .writable = caller.random.chance(40)},
                without_cast(argument));
  }
}

/// A helper made earlier that takes only numbers; null if there is none.
NodePtr find_helper(Scope& scope, const Type& type, const Bound& need) {
  for (const NodePtr& function : scope.draft.visible_declarations()) {
    const Facts* result = scope.draft.knowledge.find(function->id);
    if (!result || !function->is<lang::Function>() || !function->type.is_numeric()) continue;
    const auto parameters = lang::parameters_of(*function);
    const Grade worst = type.is_floating() ? std::max(need.grade, Grade::finite) : Grade::finite;
    if (result->bound.grade <= worst && scope.random.chance(70) &&
        std::all_of(parameters.begin(), parameters.end(),
                    [](const NodePtr& parameter) { return parameter->type.is_numeric(); }))
      return function;
  }
  return nullptr;
}

}  // namespace

NodePtr declare_helper(Draft& draft, const Type& result, Nodes parameters, Nodes body) {
  lang::Function form{draft.name("fn")};
  if (draft.random.chance(draft.palette.weight("noinline", 45))) {
    form.attributes.push_back({"noinline"});
  } else if (draft.dialect.target.language_version >= 120 && draft.random.chance(30)) {
    form.storage = lang::Storage::static_;
    form.is_inline = draft.random.chance(60);
    if (draft.random.chance(30)) form.attributes.push_back({"always_inline"});
  }
  return draft.declare(draft.build.function(std::move(form), lang::unqualified(result),
                                            std::move(parameters),
                                            draft.build.block(std::move(body))));
}

Term perhaps_in_helper(Scope& scope, const NodePtr& call) {
  Draft& draft = scope.draft;
  if (!scope.random.chance(scope.palette.weight("call", 20))) return draft.term(call);
  Nodes parameters;
  Nodes passed_on;
  for (const NodePtr& argument : call->children) {
    parameters.push_back(scope.build.parameter(draft.name("x"), lang::unqualified(argument->type)));
    passed_on.push_back(scope.build.value(draft.use(parameters.back())));
  }
  NodePtr body = lang::with_children(*call, std::move(passed_on));
  if (!call->type.is_void()) body = scope.build.return_(body, call->type);
  return draft.term(
      scope.build.call(*declare_helper(draft, call->type, parameters, {body}), call->children));
}

Term call_new_helper(Scope& scope, const Type& result, const Bound& need, int depth) {
  NewHelper helper(scope);
  pass_values(scope, helper, scope.random.pick({1U, 2U, 2U, 3U}), depth);
  const Type type = lang::unqualified(result);
  Nodes body;
  if (type.is_numeric() && scope.random.chance(50)) {
    body.push_back(
        scope.build.return_(without_cast(grow_value(helper.scope, type, need, 2).term), type));
  } else {
    const NodePtr start = type.is_numeric()
                              ? without_cast(grow_value(helper.scope, type, need, 1).term)
                              : grow_initializer(helper.scope, type, 0);
    body.push_back(scope.build.variable(scope.draft.name("r"), type, start));
    const Source variable = helper.scope.add(body.back(), {.bound = need, .writable = true});
    helper.scope.result = &variable;
    append(body, grow_statements(helper.scope, scope.random.between(1, 2), 1));
    helper.scope.result = nullptr;
    body.push_back(scope.build.return_(scope.draft.use(variable.declaration), type));
  }
  const NodePtr function = declare_helper(scope.draft, type, helper.parameters, std::move(body));
  scope.draft.knowledge.facts[function->id].bound = need;
  return scope.draft.term(scope.build.call(*function, helper.arguments));
}

std::optional<Value> grow_helper_call(Scope& scope, const Type& type, const Bound& need,
                                      int depth) {
  if (scope.only_uniform || scope.calls >= 2 || scope.trips > 64) return std::nullopt;
  const NodePtr function = find_helper(scope, type, need);
  if (!function) return Value{call_new_helper(scope, type, need, depth), need};
  Nodes arguments;
  for (const NodePtr& parameter : lang::parameters_of(*function))
    arguments.push_back(
        without_cast(grow_term(scope, parameter->type, operand_depth(scope, depth))));
  return Value{scope.draft.term(scope.build.call(*function, std::move(arguments))),
               scope.draft.knowledge.find(function->id)->bound};
}

Nodes grow_procedure_call(Scope& scope) {
  std::vector<Source> objects = scope.locals;
  std::erase_if(objects, [](const Source& source) { return !source.facts.writable; });
  if (objects.empty() || scope.calls >= 2 || scope.trips > 64) return {};
  NewHelper helper(scope);
  helper.pass_pointer(scope.random.pick(objects), true);
  // The second may point at the same object.
  if (scope.random.chance(30)) helper.pass_pointer(scope.random.pick(objects), true);
  pass_values(scope, helper, scope.random.below(2U), 1);
  if (scope.converged) {
    Scope from = scope.uniform();
    const Value shared = grow_variable(from, int_type(), {3, true});
    helper.pass(int_type(), {.bound = shared.bound, .uniform = true}, shared.term);
    helper.scope.converged = true;
  }
  Nodes body = grow_statements(helper.scope, scope.random.between(1, 2) + scope.converged, 1);
  const NodePtr call = scope.build.call(
      *declare_helper(scope.draft, {}, helper.parameters, std::move(body)), helper.arguments);
  // A compiler inlines a function that has one call in other ways than one that has several.
  return Nodes(scope.random.chance(25) ? 2 : 1, call);
}

}  // namespace cldelta::generator
