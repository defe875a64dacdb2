#include "generator/grow/aggregates.h"

#include <algorithm>

#include "generator/grow/statements.h"

namespace cldelta::generator {
namespace {

constexpr std::ptrdiff_t most_tables = 2;

/// A member of a union of `bytes` bytes.
Type grow_union_member(Scope& scope, unsigned bytes) {
  Scalar scalar = scope.random.chance(50)
                      ? scope.palette.draw_integer(scope.random)
                      : scope.random.pick({Scalar::u8, Scalar::i16, Scalar::u32});
  if (lang::byte_size(scalar) > bytes) scalar = Scalar::u32;
  const unsigned count = bytes / lang::byte_size(scalar);
  if (count == 1 || (scope.palette.has("vector") && scope.random.chance(35)))
    return numeric_type(scalar, count);
  return lang::array_of(numeric_type(scalar), count);
}

Type grow_struct_member(Scope& scope, int depth) {
  if (depth > 0 && scope.random.chance(15)) return grow_record_type(scope, depth - 1);
  // Members of unlike sizes make padding.
  Type type = scope.random.chance(30) ? numeric_type(scope.random.pick({Scalar::i8, Scalar::u16}))
                                      : scope.palette.draw_numeric(scope.random);
  if (type.lanes > 4 || !scope.palette.permits(type))
    type = numeric_type(scope.palette.draw_scalar(scope.random));
  if (scope.random.chance(scope.palette.weight("array", 25)))
    return lang::array_of(type, scope.random.between(1, 4));
  type.is_volatile = scope.random.chance(scope.palette.weight("volatile", 8));
  return type;
}

NodePtr grow_string_table(Scope& scope) {
  std::string text(scope.random.between(1, 12), ' ');
  for (char& letter : text) letter = static_cast<char>(scope.random.between('a', 'z'));
  const Type letter = lang::in_space(numeric_type(Scalar::i8), AddressSpace::constant);
  const Type array = lang::array_of(letter, text.size() + 1);
  const NodePtr literal = scope.build.make(lang::StringLiteral{text}, array);
  const Type type = lang::in_space(lang::pointer_to(letter), AddressSpace::constant);
  return scope.build.variable(scope.draft.name("text"), type, literal);
}

}  // namespace

NodePtr find_record(const Draft& draft, const Type& type) {
  const Nodes declarations = draft.visible_declarations();
  return *std::find_if(declarations.begin(), declarations.end(),
                       [&](const NodePtr& declaration) { return declaration->id == type.record; });
}

Type grow_record_type(Scope& scope, int depth) {
  Draft& draft = scope.draft;
  for (const NodePtr& declaration : draft.visible_declarations())
    if (declaration->is<lang::Record>() && draft.knowledge.find(declaration->id) &&
        scope.random.chance(35))
      return lang::record_type(declaration->id);

  lang::Record form;
  form.is_union = scope.random.chance(scope.palette.weight("union", 25));
  const unsigned union_bytes = scope.random.pick({4U, 8U, 8U, 16U});
  Nodes fields;
  for (unsigned count = scope.random.between(form.is_union ? 2 : 1, form.is_union ? 3 : 4);
       count > 0; --count) {
    const Type type =
        form.is_union ? grow_union_member(scope, union_bytes) : grow_struct_member(scope, depth);
    fields.push_back(scope.build.make(lang::Field{"f" + std::to_string(fields.size())}, type));
  }
  if (!form.is_union && scope.random.chance(scope.palette.weight("packed", 15)))
    form.attributes.push_back({"packed"});
  else if (!form.is_union && scope.random.chance(scope.palette.weight("aligned", 8)))
    form.attributes.push_back({"aligned", {std::uint64_t{8} << scope.random.below(4U)}});
  form.name = draft.name(form.is_union ? "U" : "S");
  const NodeId id = scope.build.fresh_id();
  draft.declare(lang::make_node(id, std::move(form), lang::record_type(id), std::move(fields)));
  draft.knowledge.facts[id] = {};
  return lang::record_type(id);
}

NodePtr grow_initializer(Scope& scope, const Type& object, int depth) {
  const Type type = lang::unqualified(object);
  if (type.is_numeric()) {
    const Bound usual = usual_bound(type.scalar);
    const Value value =
        depth < 0 ? grow_literal(scope, type, usual) : grow_value(scope, type, usual, depth);
    const NodePtr bare = without_cast(value.term);
    // A bare scalar in a list could be read as the vector's first lane.
    return type.is_vector() && bare->type.is_scalar() ? scope.build.cast(bare, type)
                                                      : scope.build.convert(bare, type);
  }
  lang::InitList form;
  std::vector<Type> parts;
  if (type.is_array()) {
    parts.assign(std::min<std::uint64_t>(type.length, 8), *type.element);
  } else {
    const NodePtr record = find_record(scope.draft, type);
    for (const NodePtr& field : record->children) parts.push_back(field->type);
    if (record->as<lang::Record>().is_union) {
      const std::size_t chosen = scope.random.chance(70) ? 0 : scope.random.below(parts.size());
      form = {record->child(chosen).id, chosen > 0};
      parts = {parts[chosen]};
    }
  }
  if (scope.random.chance(30)) parts.resize(1 + scope.random.below(parts.size()));
  Nodes values;
  for (const Type& part : parts) {
    const bool skips = values.size() + 1 < parts.size() && scope.random.chance(6);
    form.designated |= skips;
    const int own = depth < 0 || scope.random.chance(35) ? -1 : std::max(depth - 1, 0);
    values.push_back(skips ? scope.build.make(lang::ZeroInit{}, lang::unqualified(part))
                           : grow_initializer(scope, part, own));
  }
  return scope.build.make(form, type, std::move(values));
}

Term grow_record_value(Scope& scope, const Type& type, int depth) {
  Nodes variables;
  for (const Source& source : scope.sources())
    if (lang::same_type(source.declaration->type, type)) variables.push_back(source.declaration);
  const unsigned calls = depth > 0 && scope.calls < 2 ? scope.palette.weight("call", 4) : 0;
  switch (scope.random.weighted({variables.empty() ? 0U : 4U, calls, 3})) {
    case 0: return scope.draft.use(scope.random.pick(variables));
    case 1: return call_new_helper(scope, type, {}, depth);
    default:
      return scope.draft.term(scope.build.make(lang::CompoundLiteral{}, lang::unqualified(type),
                                               {grow_initializer(scope, type, 0)}));
  }
}

std::optional<Source> grow_table(Scope& scope, const Type& type) {
  const Nodes declarations = scope.draft.visible_declarations();
  const auto is_variable = [](const NodePtr& node) { return node->is<lang::Variable>(); };
  if (std::count_if(declarations.begin(), declarations.end(), is_variable) >= most_tables ||
      type.scalar == Scalar::boolean)
    return std::nullopt;
  Source table;
  if (scope.random.chance(scope.palette.weight("string", 15))) {
    table.declaration = grow_string_table(scope);
    table.facts = {.bound = {7, true},
                   .length = lang::strip_implicit(table.declaration->child(0)).type.length};
  } else {
    Type held = type.lanes > 4 ? lane_type(type) : type;
    if (scope.random.chance(scope.palette.weight("struct", 20))) held = grow_record_type(scope, 0);
    if (scope.random.chance(85))
      held = lang::array_of(held, scope.random.between(2, held.is_scalar() ? 9 : 3));
    if (held.is_array() && held.element->is_scalar() && scope.random.chance(15))
      held = lang::array_of(held, 2);
    const NodePtr initializer = grow_initializer(scope, held, -1);
    table.declaration = scope.build.variable(
        scope.draft.name("table"), lang::in_space(held, AddressSpace::constant), initializer);
    table.facts.bound = usual_bound(type.scalar);
  }
  scope.draft.declare(table.declaration);
  scope.draft.knowledge.facts[table.declaration->id] = table.facts;
  return table;
}

}  // namespace cldelta::generator
