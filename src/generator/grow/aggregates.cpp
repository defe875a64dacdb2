#include "generator/grow/aggregates.h"

#include <algorithm>

#include "generator/grow/kernel_io.h"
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
  if (depth > 0 && scope.random.chance(18)) {
    const Type inner = grow_record_type(scope, depth - 1);
    return scope.random.chance(scope.palette.weight("array", 20)) ? lang::array_of(inner, 2)
                                                                  : inner;
  }
  // Members of unlike sizes make padding.
  Type type = scope.random.chance(30) ? numeric_type(scope.random.pick({Scalar::i8, Scalar::u16}))
                                      : scope.palette.draw_numeric(scope.random);
  if (type.lanes > 4 || !scope.palette.permits(type))
    type = numeric_type(scope.palette.draw_scalar(scope.random));
  if (scope.random.chance(scope.palette.weight("array", 25))) {
    if (type.is_scalar() && scope.random.chance(scope.palette.weight("multi-array", 15)))
      type = lang::array_of(type, 2);
    return lang::array_of(type, scope.random.between(1, type.is_array() ? 3 : 4));
  }
  type.is_volatile = scope.random.chance(scope.palette.weight("volatile", 8));
  return type;
}

NodePtr grow_string_table(Scope& scope) {
  std::string text(scope.random.between(1, 12), ' ');
  for (char& letter : text) letter = static_cast<char>(scope.random.between('a', 'z'));
  const NodePtr literal = string_literal(scope, text);
  const Type type =
      lang::in_space(lang::pointer_to(*literal->type.element), AddressSpace::constant);
  return scope.build.variable(scope.draft.name("text"), type, literal);
}

/// Whether an object of the type is such a record, or has one as a part.
bool holds_record(const Draft& draft, const Type& whole, const Type& record) {
  if (whole.element) return holds_record(draft, *whole.element, record);
  if (!whole.is_record() || whole.record == record.record) return whole.is_record();
  const NodePtr outer = find_record(draft, whole);
  return std::any_of(outer->children.begin(), outer->children.end(), [&](const NodePtr& field) {
    return holds_record(draft, field->type, record);
  });
}

bool has_room_for_table(const Draft& draft) {
  Nodes declarations = draft.visible_declarations();
  append(declarations, draft.kernel_variables());
  return std::count_if(declarations.begin(), declarations.end(), [](const NodePtr& node) {
           return node->is<lang::Variable>() && node->type.space == AddressSpace::constant;
         }) < most_tables;
}

/// Declares literal data in constant or global memory or, in the kernel, perhaps as a private
/// `const`.
NodePtr declare_table(Scope& scope, const Type& held) {
  Draft& draft = scope.draft;
  const NodePtr initializer = grow_initializer(scope, held, -1);
  const bool may_be_inside = scope.in_kernel && draft.dialect.target.language_version >= 120;
  const std::size_t place = scope.random.weighted(
      {6, may_be_inside ? scope.palette.weight("kernel-constant", 3) : 0,
       scope.in_kernel && held.is_array() && held.element->is_numeric() ? 3U : 0U,
       scope.palette.weight("program-scope", 2)});
  Type type = lang::in_space(held, place == 3 ? AddressSpace::global : AddressSpace::constant);
  if (place == 2) {
    Type element = *held.element;
    element.is_const = true;
    type = lang::array_of(element, held.length);
  }
  const NodePtr table = scope.build.variable(draft.name("table"), type, initializer);
  return place == 0 || place == 3 ? draft.declare(table) : draft.declare_in_kernel(table);
}

}  // namespace

NodePtr string_literal(Scope& scope, const std::string& text) {
  const Type letter = lang::in_space(numeric_type(Scalar::i8), AddressSpace::constant);
  return scope.build.make(lang::StringLiteral{text}, lang::array_of(letter, text.size() + 1));
}

Type declare_record(Draft& draft, lang::Record form, Nodes fields) {
  form.name = draft.name(form.is_union ? "U" : "S");
  const NodeId id = draft.build.fresh_id();
  draft.declare(lang::make_node(id, std::move(form), lang::record_type(id), std::move(fields)));
  return lang::record_type(id);
}

Term declare_enumerator(Draft& draft, std::uint64_t bits) {
  const NodePtr enumerator = draft.build.make(lang::Enumerator{draft.name("K"), bits}, int_type());
  draft.declare(draft.build.make(lang::Enum{draft.name("E")}, uint_type(), {enumerator}));
  return draft.term(draft.build.make(lang::EnumeratorRef{enumerator->id, bits}, int_type()));
}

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
  const Type type = declare_record(draft, std::move(form), std::move(fields));
  draft.knowledge.facts[type.record] = {};
  return type;
}

Type draw_element_type(Scope& scope) {
  return scope.random.chance(scope.palette.weight("struct", 25))
             ? grow_record_type(scope, 1)
             : scope.palette.draw_numeric(scope.random);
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
    const bool skips = values.size() + 1 < parts.size() &&
                       scope.random.chance(scope.palette.weight("designated", 12));
    form.designated |= skips;
    const int own = depth < 0 || scope.random.chance(35) ? -1 : std::max(depth - 1, 0);
    values.push_back(skips ? scope.build.make(lang::ZeroInit{}, lang::unqualified(part))
                           : grow_initializer(scope, part, own));
  }
  return scope.build.make(form, type, std::move(values));
}

std::optional<Term> pick_record(Scope& scope, const Source& source, const Type& type) {
  const Type& whole = source.declaration->type;
  if (!holds_record(scope.draft, whole, type)) return std::nullopt;
  Term part =
      whole.is_pointer() ? pick_element(scope, source, 0) : scope.draft.use(source.declaration);
  while (!lang::same_type(part.type(), type)) {
    if (part.type().is_array()) {
      part = part[grow_index(scope, part.type().length, 0)];
      continue;
    }
    Nodes fields = find_record(scope.draft, part.type())->children;
    std::erase_if(fields, [&](const NodePtr& field) {
      return !holds_record(scope.draft, field->type, type);
    });
    part = part.dot(*scope.random.pick(fields));
  }
  return part;
}

Term grow_record_value(Scope& scope, const Type& type, int depth) {
  Draft& draft = scope.draft;
  std::vector<Source> holders = scope.sources();
  std::erase_if(holders, [&](const Source& source) {
    return !holds_record(draft, source.declaration->type, type);
  });
  const unsigned nests = depth > 0 ? 1 : 0;
  const unsigned calls = scope.calls < 2 ? nests * scope.palette.weight("call", 4) : 0;
  switch (scope.random.weighted({holders.empty() ? 0U : 4U, calls,
                                 scope.in_kernel && has_room_for_input(draft) ? 3U : 0U,
                                 nests * scope.palette.weight("conditional", 2), 3})) {
    case 0: return *pick_record(scope, scope.random.pick(holders), type);
    case 1: return call_new_helper(scope, type, {}, depth);
    case 2:
      return pick_element(scope, add_input(draft, lang::unqualified(type), item_count(draft), {}),
                          0);
    case 3: {
      const Term condition = grow_condition(scope, 1);
      const Term if_true = grow_record_value(scope, type, 0);
      return condition.choose(if_true, grow_record_value(scope, type, 0));
    }
    default:
      return scope.draft.term(scope.build.make(lang::CompoundLiteral{}, lang::unqualified(type),
                                               {grow_initializer(scope, type, 0)}));
  }
}

std::optional<Source> grow_table(Scope& scope, const Type& type) {
  if (!has_room_for_table(scope.draft) || type.scalar == Scalar::boolean) return std::nullopt;
  Source table;
  if (scope.random.chance(scope.palette.weight("string", 15))) {
    table.declaration = scope.draft.declare(grow_string_table(scope));
    table.facts = {.bound = {7, true},
                   .length = lang::strip_implicit(table.declaration->child(0)).type.length};
  } else {
    Type held = type.lanes > 4 ? lane_type(type) : type;
    if (scope.random.chance(scope.palette.weight("struct", 20))) held = grow_record_type(scope, 0);
    if (scope.random.chance(85))
      held = lang::array_of(held, scope.random.between(2, held.is_scalar() ? 9 : 3));
    if (held.is_array() && held.element->is_scalar() && scope.random.chance(15))
      held = lang::array_of(held, 2);
    table.declaration = declare_table(scope, held);
    table.facts.bound = usual_bound(type.scalar);
  }
  scope.draft.knowledge.facts[table.declaration->id] = table.facts;
  return table;
}

}  // namespace cldelta::generator
