#include "generator/grow/pointers.h"

#include <algorithm>

#include "generator/grow/aggregates.h"

namespace cldelta::generator {
namespace {

constexpr std::uint64_t longest_walk = 16;

/// A lane has no address, a packed member may be misaligned, and a union's may not be written so.
bool has_usable_address(const Draft& draft, const Node& place) {
  return !lang::contains(place, [&](const Node& node) {
    if (!node.is<lang::Member>()) return node.is<lang::Swizzle>();
    const NodePtr record = find_record(draft, node.child(0).type);
    return record->as<lang::Record>().is_union || lang::find_attribute(*record, "packed");
  });
}

/// The addresses of two writable places with one type and bound. They may be the same.
struct Targets {
  Term first;
  Term second;
  Bound bound;

  Facts facts() const { return {.bound = bound, .writable = true, .length = 1}; }
};

std::optional<Targets> draw_targets(Scope& scope) {
  std::optional<Targets> targets;
  const bool is_generic = scope.random.chance(scope.palette.weight("generic", 40));
  for (int tries = 0; tries < 5; ++tries) {
    const std::optional<Value> place = grow_place(scope);
    if (!place || !has_usable_address(scope.draft, *place->term.node)) continue;
    Term address = place->term.address();
    if (is_generic) address = address.to(generic_if_possible(address.type()));
    if (!targets) {
      targets = {address, address, place->bound};
    } else if (lang::same_type(address.type(), targets->first.type()) &&
               meets(place->bound, targets->bound) && meets(targets->bound, place->bound)) {
      targets->second = address;
      if (place->term.node->is<lang::Index>() || scope.random.chance(50)) break;
    }
  }
  return targets;
}

Term declare_pointer(Scope& scope, const Term& address, Nodes& statements) {
  return declare_temporary(scope, "p", lang::unqualified(address.type()), address, statements);
}

Term pointer_behind_pointer(Scope& scope, const Targets& targets, Nodes& statements) {
  const Term first = declare_pointer(scope, targets.first, statements);
  const Term second = declare_pointer(scope, targets.second, statements);
  const Term chosen = declare_pointer(
      scope, grow_condition(scope, 1).choose(first.address(), second.address()), statements);
  if (scope.random.chance(50)) return *chosen;
  statements.push_back((*chosen).set(second));
  return first;
}

Term pointer_in_array(Scope& scope, const Targets& targets, Nodes& statements) {
  const Type type = lang::array_of(targets.first.type(), 2);
  const NodePtr list = scope.build.make(lang::InitList{}, type, {targets.first, targets.second});
  const Term array = declare_temporary(scope, "p", type, list, statements);
  return array[grow_variable(scope, int_type(), {1, true}).term];
}

Term pointer_in_struct(Scope& scope, const Targets& targets, Nodes& statements) {
  lang::Builder& build = scope.build;
  const NodePtr flag = build.make(lang::Field{"f0"}, int_type());
  const NodePtr pointer = build.make(lang::Field{"f1"}, targets.first.type());
  const Type type = declare_record(scope.draft, {}, {flag, pointer});
  const NodePtr list =
      build.make(lang::InitList{}, type, {grow_condition(scope, 1).to(int_type()), targets.first});
  const Term holder = declare_temporary(scope, "t", type, list, statements);
  statements.push_back(build.if_(holder.dot(*flag), holder.dot(*pointer).set(targets.second)));
  return holder.dot(*pointer);
}

Term pointer_from_function(Scope& scope, const Targets& targets, Nodes& statements) {
  Draft& draft = scope.draft;
  const Type& type = targets.first.type();
  Nodes parameters;
  for (const Type& passed : {int_type(), type, type})
    parameters.push_back(draft.build.parameter(draft.name("x"), passed));
  const Term condition = grow_condition(scope, 1);
  const Term chosen =
      draft.use(parameters[0]).choose(draft.use(parameters[1]), draft.use(parameters[2]));
  const NodePtr function =
      declare_helper(draft, type, parameters, {draft.build.return_(chosen, type)});
  const NodePtr call = draft.build.call(*function, {condition, targets.first, targets.second});
  return declare_pointer(scope, draft.term(call), statements);
}

/// Two pointers change places on each trip of a loop, as in double buffering.
Term exchanged_pointer(Scope& scope, const Targets& targets, Nodes& statements) {
  const Term first = declare_pointer(scope, targets.first, statements);
  const Term second = declare_pointer(scope, targets.second, statements);
  append(statements, grow_loop(scope, [&](Scope& inner) {
           Nodes body{grow_assignment(inner, {*first, targets.bound}, 0)};
           const Term old = declare_pointer(inner, first, body);
           append(body, {first.set(second), second.set(old)});
           return body;
         }));
  return first;
}

Nodes store_unless_null(Scope& scope, const Targets& targets) {
  Nodes statements;
  const Type& type = targets.first.type();
  const Term pointer = declare_temporary(scope, "p", type, scope.build.zero(type), statements);
  statements.push_back(scope.build.if_(grow_condition(scope, 1), pointer.set(targets.first)));
  append(statements, grow_statements(scope, 1, 0));
  statements.push_back(
      scope.build.if_(pointer, grow_assignment(scope, {*pointer, targets.bound}, 1)));
  return statements;
}

std::uint64_t element_count(const Source& source) {
  const Type& type = source.declaration->type;
  return type.is_pointer() ? source.facts.length : type.length;
}

/// One trip of a walk: `pointer` is the variable that points at the element.
Nodes visit_element(Scope& scope, const Source& walked, const NodePtr& pointer, const Term& base,
                    int depth) {
  const Source element = scope.add(
      pointer, {.bound = walked.facts.bound, .writable = walked.facts.writable, .length = 1});
  scope.favoured = {pointer->id};
  Nodes body;
  if (scope.random.chance(40)) body = grow_statements(scope, 1, depth - 1);
  const Value place = *grow_place(scope);
  if (scope.random.chance(scope.palette.weight("pointer-compare", 30))) {
    const Term distance = (scope.draft.use(pointer) - base).to(int_type());
    body.push_back(grow_reduction(scope, place, {distance, {5, true}}));
  } else if (element.facts.writable && scope.random.chance(50)) {
    body.push_back(grow_assignment(scope, pick_part(scope, element, 0), 1));
  } else {
    body.push_back(grow_reduction(scope, place, pick_part(scope, element, 0)));
  }
  return body;
}

/// Works on the first target through a pointer to its parts, between accesses to the whole.
Nodes access_in_parts(Scope scope, const Targets& targets, Type part, const Facts& facts,
                      int depth) {
  const Type& whole = *targets.first.type().element;
  part.is_volatile = whole.is_volatile;
  Nodes statements;
  declare_pointer(scope, targets.first.to(pointer_into(whole.space, part)), statements);
  const Source parts = scope.add(statements[0], facts);
  scope.favoured = {statements[0]->id};
  if (scope.random.chance(50))
    statements.push_back(grow_assignment(scope, {*targets.second, targets.bound}, 0));
  statements.push_back(grow_assignment(scope, pick_part(scope, parts, 0), 1));
  append(statements, grow_statements(scope, 1, depth - 1));
  return statements;
}

}  // namespace

Type generic_if_possible(const Type& pointer) {
  return pointer.element->space == AddressSpace::constant
             ? pointer
             : pointer_into(AddressSpace::generic, *pointer.element);
}

Nodes grow_named_space(Scope& scope, int) {
  const std::optional<Value> place = grow_place(scope);
  if (!place || !has_usable_address(scope.draft, *place->term.node)) return {};
  const Term address = place->term.address();
  const AddressSpace space = place->term.type().space;
  if (space == AddressSpace::generic) return {};
  Nodes statements;
  const Term generic =
      declare_temporary(scope, "p", generic_if_possible(address.type()), address, statements);
  const std::string name = "to_" + std::string(lang::name_of(space));
  const Term named = declare_pointer(
      scope,
      scope.palette.permits(name) && scope.random.chance(70)
          ? scope.draft.term(scope.build.builtin_call(name, address.type(), {generic}))
          : generic.to(address.type()),
      statements);
  const NodePtr store = grow_assignment(scope, {*named, place->bound}, 1);
  statements.push_back(scope.random.chance(50) ? scope.build.if_(named, store) : store);
  if (space != AddressSpace::private_ && !place->term.type().is_volatile &&
      scope.random.chance(scope.palette.weight("get_fence", 30))) {
    const NodePtr any = scope.build.convert(generic, pointer_into(AddressSpace::generic, Type{}));
    statements.push_back(scope.build.builtin_call(
        "mem_fence", Type{}, {scope.build.builtin_call("get_fence", uint_type(), {any})}));
  }
  statements.push_back(grow_assignment(scope, {*generic, place->bound}, 0));
  return statements;
}

Nodes grow_aliasing(Scope& scope, int depth) {
  const std::optional<Targets> targets = draw_targets(scope);
  if (!targets) return {};
  const Term address = targets->first.node == targets->second.node
                           ? targets->first
                           : grow_condition(scope, 1).choose(targets->first, targets->second);
  Scope inner = scope;
  Nodes statements;
  declare_pointer(inner, address, statements);
  const Source pointer = inner.add(statements[0], targets->facts());
  statements.push_back(grow_assignment(inner, pick_part(inner, pointer, 0), 1));
  append(statements, grow_statements(inner, 1, depth - 1));
  return statements;
}

Nodes grow_indirection(Scope& outer, int) {
  Scope scope = outer.diverged();
  const std::optional<Targets> targets = draw_targets(scope);
  if (!targets) return {};
  const Palette& palette = scope.palette;
  constexpr std::array ways{pointer_behind_pointer, pointer_in_array, pointer_in_struct,
                            pointer_from_function, exchanged_pointer};
  const std::size_t way = scope.random.weighted(
      {palette.weight("pointer-to-pointer", 4), palette.weight("pointer-to-pointer", 3),
       palette.weight("struct", 3), palette.weight("call", 2),
       scope.trips <= 16 ? palette.weight("loop", 4) : 0, 2});
  if (way == ways.size()) return store_unless_null(scope, *targets);
  Nodes statements;
  const Term pointer = ways[way](scope, *targets, statements);
  statements.push_back(grow_assignment(scope, {*pointer, targets->bound}, 1));
  if (scope.random.chance(palette.weight("pointer-compare", 25)))
    statements.push_back(scope.build.if_(pointer.equals(targets->second),
                                         grow_assignment(scope, *grow_place(scope), 0)));
  return statements;
}

Nodes grow_pointer_walk(Scope& outer, int depth) {
  Scope scope = outer.diverged();
  std::vector<Source> arrays = scope.sources();
  const auto is_writable = [](const Source& source) { return source.facts.writable; };
  if (scope.trips > 16 || std::none_of(arrays.begin(), arrays.end(), is_writable)) return {};
  std::erase_if(arrays, [](const Source& source) {
    return element_count(source) < 2 || source.facts.bound.grade > Grade::finite;
  });
  if (arrays.empty()) return {};
  const Source walked = scope.random.chance(60) ? arrays.back() : scope.random.pick(arrays);
  const std::uint64_t length = std::min(element_count(walked), longest_walk);
  lang::Builder& build = scope.build;
  Term base = scope.draft.term(build.value(scope.draft.use(walked.declaration)));
  if (scope.random.chance(scope.palette.weight("generic", 40)))
    base = base.to(generic_if_possible(base.type()));
  Nodes statements;
  const Term count =
      scope.random.chance(50) ? scope.draft.number(length) : grow_index(scope, length + 1, 0);
  const Term end = declare_pointer(scope, base + count, statements);
  scope.enter_loop(length);
  const bool tests_order = scope.random.chance(50);
  Nodes start;
  if (scope.random.chance(70)) {
    const Term cursor = declare_pointer(scope, base, start);
    const NodePtr body = build.block(visit_element(scope, walked, start[0], base, depth));
    statements.push_back(build.for_(start[0], tests_order ? cursor < end : cursor.differs(end),
                                    cursor.with(UnaryOp::post_increment), body));
  } else {
    declare_pointer(scope, end.with(UnaryOp::pre_decrement), start);
    append(start, visit_element(scope, walked, NodePtr(start[0]), base, depth));
    statements.push_back(
        build.while_(tests_order ? end > base : end.differs(base), build.block(std::move(start))));
  }
  return statements;
}

Nodes grow_byte_access(Scope& scope, int depth) {
  const std::optional<Targets> targets = draw_targets(scope);
  if (!targets) return {};
  const Type& whole = *targets->first.type().element;
  const std::uint64_t size = std::uint64_t{lang::byte_size(whole.scalar)} * whole.lanes;
  const Type byte = numeric_type(scope.random.pick({Scalar::u8, Scalar::u8, Scalar::i8}));
  if (!whole.is_integral() || size == 1 || !meets(usual_bound(whole.scalar), targets->bound) ||
      !scope.palette.permits(byte))
    return {};
  return access_in_parts(scope, *targets, byte,
                         {.bound = usual_bound(byte.scalar), .writable = true, .length = size},
                         depth);
}

Nodes grow_lane_access(Scope& scope, int depth) {
  const std::optional<Targets> targets = draw_targets(scope);
  if (!targets || !targets->first.type().element->is_vector()) return {};
  const Type& whole = *targets->first.type().element;
  return access_in_parts(scope, *targets, lane_type(whole),
                         {.bound = targets->bound, .writable = true, .length = whole.lanes}, depth);
}

}  // namespace cldelta::generator
