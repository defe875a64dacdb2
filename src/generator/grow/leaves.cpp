#include <algorithm>
#include <bit>

#include "generator/data.h"
#include "generator/feature_names.h"
#include "generator/grow/aggregates.h"
#include "generator/grow/collectives.h"
#include "generator/grow/kernel_io.h"
#include "generator/grow/values.h"

namespace cldelta::generator {
namespace {

const Type& object_type(const Source& source) {
  const Type& type = source.declaration->type;
  return lang::innermost_element(type.is_pointer() ? *type.element : type);
}

/// How well a source serves for a value; 0 if it cannot.
unsigned fitness(const Source& source, const Type& type, const Bound& need) {
  const Type& held = object_type(source);
  if (!held.is_numeric()) return 8;
  const Grade worst = type.is_floating() ? std::max(need.grade, Grade::finite) : Grade::finite;
  if (source.facts.bound.grade > worst) return 0;
  if (held.scalar != type.scalar) return held.lanes == type.lanes ? 2 : 1;
  return (held.lanes == type.lanes ? 8 : 3) * (meets(source.facts.bound, need) ? 2 : 1);
}

/// One of the queries that came with OpenCL C 2.0, or with sub-groups.
Term grow_later_query(Scope& scope) {
  using enum lang::Operation;
  Draft& draft = scope.draft;
  group_size(draft);
  if (scope.random.chance(scope.palette.weight("sub-group", 30)))
    return sub_group_query(
        draft,
        scope.random.pick({get_sub_group_size, get_max_sub_group_size, get_num_sub_groups,
                           get_enqueued_num_sub_groups, get_sub_group_id, get_sub_group_local_id}));
  if (scope.random.chance(40))
    return draft.term(
        scope.build.work_item_call("get_enqueued_local_size", scope.random.below(3U)));
  const char* name = scope.random.pick({"get_global_linear_id", "get_local_linear_id"});
  return draft.term(scope.build.builtin_call(name, scope.build.size_type(), {}));
}

Value grow_work_item_query(Scope& scope) {
  if (scope.draft.dialect.is_later() && !scope.only_uniform && scope.random.chance(30))
    return {grow_later_query(scope).to(uint_type()), {24, true}};
  if (scope.random.chance(scope.palette.weight("get_work_dim", 5)))
    return {scope.draft.term(scope.build.builtin_call("get_work_dim", uint_type(), {})), {2, true}};
  using enum lang::Operation;
  constexpr Operation queries[] = {get_group_id,   get_global_size,   get_local_size,
                                   get_num_groups, get_global_offset, get_local_id,
                                   get_global_id,  get_global_id};
  constexpr unsigned uniform_queries = 5;
  const Operation query =
      queries[scope.random.below(scope.only_uniform ? uniform_queries : std::size(queries))];
  if (query != get_global_size && query != get_global_offset && query != get_global_id)
    group_size(scope.draft);
  const std::string name(lang::name_of(query));
  const auto dimensions = static_cast<unsigned>(scope.draft.launch.global.size());
  // Any dimension is defined, also one that no launch has.
  const Term dimension =
      scope.random.chance(8)
          ? grow_variable(scope, uint_type(), {2, true}).term
          : scope.draft.number(scope.random.below(scope.random.chance(85) ? dimensions : 4));
  const NodePtr call = scope.build.builtin_call(name, scope.build.size_type(),
                                                {scope.build.convert(dimension, uint_type())});
  // What is made of it must not depend on the size of a size_t.
  const Type type = scope.random.pick({int_type(), uint_type()});
  return {scope.draft.term(call).to(type), {24, true}};
}

/// An index below `length`, which has more than `bits` bits: a row and a column, or one that is
/// held to the ends.
Term grow_computed_index(Scope& scope, std::uint64_t length, unsigned bits) {
  Draft& draft = scope.draft;
  const auto call = [&](const char* name, const Type& type, Nodes arguments) {
    return draft.term(
        scope.build.builtin_call(name, {type, std::vector(arguments.size(), type)}, arguments));
  };
  const auto permits = [&](const char* name) {
    return scope.palette.has(name) && scope.palette.permits(name, int_type()) &&
           draft.dialect.target.language_version >= 110 &&
           scope.palette.permits(feature_of(lang::find_builtin(name)->family));
  };
  if (bits < 2 || bits > 16 || scope.random.chance(40)) {
    const Term any = grow_variable(scope, int_type(), {bits + 1}).term;
    if (!permits("clamp")) return any.to(uint_type()) % length;
    return call("clamp", int_type(), {any, draft.number(0), draft.number(length - 1)});
  }
  const Term row = grow_variable(scope, int_type(), {bits / 2, true}).term;
  const Term width = draft.number(length >> bits / 2);
  if (scope.random.chance(30)) return row * width;
  const Term column = grow_variable(scope, int_type(), {bits - bits / 2, true}).term;
  return permits("mad24") && scope.random.chance(40)
             ? call("mad24", int_type(), {row, width, column})
             : row * width + column;
}

Source grow_input(Scope& scope, const Type& type, const Bound& need) {
  const Facts facts{.bound = need.grade == Grade::inexact ? finite_bound : need};
  if (scope.only_uniform || scope.random.chance(25)) return add_argument(scope.draft, type, facts);
  return add_input(scope.draft, type, item_count(scope.draft), facts);
}

/// `vload4(get_local_id(0), in)`, from a new buffer of scalars.
std::optional<Value> grow_vector_load(Scope& scope, const Type& type, const Bound& need) {
  Draft& draft = scope.draft;
  if (!type.is_vector() || !scope.in_kernel || scope.only_uniform || !has_room_for_input(draft) ||
      (type.lanes == 3 && draft.dialect.target.language_version < 110) ||
      !scope.palette.has("vector-memory") || !scope.palette.permits("vload") ||
      !scope.palette.permits("vload", type))
    return std::nullopt;
  const Bound bound = need.grade == Grade::inexact ? finite_bound : tightened(need, type.scalar);
  const Source input =
      add_input(draft, lane_type(type), item_count(draft) * type.lanes, {.bound = bound});
  const bool asks_for_id = scope.random.chance(40);
  if (asks_for_id) group_size(draft);
  const NodePtr offset =
      asks_for_id ? scope.build.work_item_call("get_local_id", 0) : item_number(draft).node;
  const NodePtr call =
      scope.build.builtin_call("vload" + std::to_string(type.lanes), type,
                               vector_address(scope, offset, draft.use(input.declaration), true));
  return Value{draft.term(call), input.facts.bound};
}

}  // namespace

Nodes vector_address(Scope& scope, const NodePtr& offset, const NodePtr& pointer, bool loads) {
  Type target = *scope.build.value(pointer)->type.element;
  target.is_const = loads && target.space != AddressSpace::constant;
  return {scope.build.convert(offset, scope.build.size_type()),
          scope.build.convert(pointer, lang::pointer_to(target))};
}

Term pick_element(Scope& scope, const Source& pointer, int depth) {
  const Term base = scope.draft.use(pointer.declaration);
  const std::uint64_t length = pointer.facts.length;
  if (length == 1) return *base;
  const bool has_own =
      scope.in_kernel && pointer.facts.is_input && length >= item_count(scope.draft);
  const Term subscript = has_own && scope.random.chance(88) ? item_number(scope.draft)
                                                            : grow_index(scope, length, depth);
  return scope.random.chance(8) ? *(base + subscript) : base[subscript];
}

Value pick_part(Scope& scope, const Source& source, int depth) {
  const bool is_pointer = source.declaration->type.is_pointer();
  Term part = is_pointer ? pick_element(scope, source, depth) : scope.draft.use(source.declaration);
  while (part.type().is_aggregate()) {
    if (part.type().is_array()) {
      part = part[grow_index(scope, part.type().length, depth)];
    } else {
      const NodePtr record = find_record(scope.draft, part.type());
      part = part.dot(*scope.random.pick(record->children));
    }
  }
  return {part,
          object_type(source).is_numeric() ? source.facts.bound : usual_bound(part.type().scalar)};
}

Term grow_index(Scope& scope, std::uint64_t length, int depth) {
  Nodes counters;
  for (const Source& source : scope.locals)
    if (source.facts.limit > 0 && source.facts.limit <= length &&
        (source.facts.uniform || !scope.only_uniform))
      counters.push_back(source.declaration);
  if (!counters.empty() && scope.random.chance(75))
    return scope.draft.use(scope.random.pick(counters));
  if (length == 1 || depth < 0 || scope.random.chance(40))
    return scope.draft.number(scope.random.below(length));
  const auto bits = static_cast<unsigned>(std::bit_width(length) - 1);
  if (scope.random.chance(20)) return grow_computed_index(scope, length, bits);
  if (scope.random.chance(65) || !scope.palette.permits("modulo")) {
    const Type type = numeric_type(scope.palette.draw_integer(scope.random));
    return grow_variable(scope, type, {bits, true}).term;
  }
  return grow_variable(scope, uint_type(), {}).term % length;
}

Value grow_literal(Scope& scope, const Type& type, const Bound& wanted) {
  Bound need = scope.draft.drawable(tightened(wanted, type.scalar));
  need.grade = std::min(need.grade, Grade::exact);
  std::vector<std::uint64_t> lanes(type.lanes <= 4 || scope.random.chance(20) ? type.lanes : 1);
  if (scope.random.chance(40)) lanes.resize(1);
  Bound bound{0, true};
  for (std::uint64_t& bits : lanes) {
    bits = draw_scalar(scope.random, type.scalar, need);
    bound = either(bound, bound_of(type.scalar, bits));
  }
  return {scope.draft.term(scope.build.literal(type, lanes)), meets(bound, need) ? bound : need};
}

Value grow_variable(Scope& scope, const Type& type, const Bound& wanted) {
  const Bound need = tightened(wanted, type.scalar);
  const std::vector<Source> sources = scope.sources();
  std::vector<unsigned> weights;
  weights.reserve(sources.size() + 3);
  for (const Source& source : sources) {
    unsigned weight = fitness(source, type, need);
    if (std::count(scope.favoured.begin(), scope.favoured.end(), source.declaration->id) > 0)
      weight *= 8;
    // Most operations of a value with itself fold away.
    weights.push_back(source.declaration->id == scope.draft.last_read ? (weight + 15) / 16
                                                                      : weight);
  }
  const bool is_served =
      std::any_of(weights.begin(), weights.end(), [](unsigned weight) { return weight > 8; });
  const bool may_add =
      scope.in_kernel && has_room_for_input(scope.draft) && type.scalar != Scalar::boolean;
  weights.push_back(!may_add ? 0 : is_served ? 2 : 10);
  weights.push_back(scope.palette.weight("constant", scope.random.below(2U)) +
                    (scope.palette.wants("kernel-constant") ? 5 : 0));
  weights.push_back(1);

  const std::size_t choice = scope.random.weighted(weights);
  std::optional<Source> source;
  if (choice < sources.size()) source = sources[choice];
  if (choice == sources.size()) source = grow_input(scope, type, need);
  if (choice == sources.size() + 1 && !scope.only_uniform) source = grow_table(scope, type);
  if (!source) return adapt(scope, grow_work_item_query(scope), type, need);
  scope.draft.last_read = source->declaration->id;
  // An index holds a variable in turn, so the chance of another must be below one.
  const int depth = scope.random.chance(65) ? 0 : -1;
  Value part = pick_part(scope, *source, depth);
  if (part.term.type().builtin_name != lang::BuiltinName::none)
    part.term.node = scope.build.cast(
        part.term, part.bound.bits < 32 ? int_type() : numeric_type(part.term.type().scalar));
  return adapt(scope, part, type, need);
}

Value grow_leaf(Scope& scope, const Type& type, const Bound& need) {
  if (scope.random.chance(5))
    if (const std::optional<Value> loaded = grow_vector_load(scope, type, need)) return *loaded;
  return scope.random.chance(22) ? grow_literal(scope, type, need)
                                 : grow_variable(scope, type, need);
}

}  // namespace cldelta::generator
