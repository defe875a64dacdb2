#include "generator/grow/kernel_io.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "case/data.h"
#include "generator/data.h"
#include "generator/grow/statements.h"

namespace cldelta::generator {
namespace {

// A device may allow only 8 constant arguments, and count each constant variable as one.
constexpr std::ptrdiff_t most_constant_arguments = 3;
constexpr std::size_t most_parameters = 20;
constexpr std::uint64_t most_constant_bytes = 8 << 10;

Term id_call(Draft& draft, const std::string& name, std::size_t dimension) {
  return draft.term(draft.build.work_item_call(name, static_cast<unsigned>(dimension)));
}

/// The variable that `known` names; made first, if need be, with the value of a linear id.
Term numbering(Draft& draft, NodeId& known, const char* name, const std::string& id,
               const std::string& size) {
  for (const NodePtr& variable : draft.kernel_variables())
    if (variable->id == known) return draft.use(variable);
  const Type types[] = {int_type(), uint_type(), draft.build.size_type()};
  const NodePtr variable = draft.declare_in_kernel(draft.build.variable(
      draft.name(name), types[draft.palette.habit(name, 3)], linear_id(draft, id, size)));
  known = variable->id;
  const auto bits = static_cast<unsigned>(std::bit_width(item_count(draft)));
  draft.knowledge.facts[known] = {.bound = {std::max(bits, 12U), true}};
  return draft.use(variable);
}

/// The host cannot know the size of a size_t, under any name.
Type without_size_t(Type type) {
  type.builtin_name = lang::BuiltinName::none;
  type.alias = NodeId::none;
  return type;
}

Type buffer_pointer(Draft& draft, AddressSpace space, const Type& element) {
  Type pointer = pointer_into(space, without_size_t(element));
  pointer.is_restrict = draft.palette.has("restrict") && draft.random.chance(12);
  return pointer;
}

bool has_room_for_constant(const Draft& draft, std::uint64_t bytes) {
  const Nodes& parameters = draft.parameters();
  const auto is_constant = [](const NodePtr& parameter) {
    return parameter->type.is_pointer() && parameter->type.element->space == AddressSpace::constant;
  };
  return bytes <= most_constant_bytes &&
         std::count_if(parameters.begin(), parameters.end(), is_constant) < most_constant_arguments;
}

}  // namespace

std::uint64_t item_count(const Draft& draft) { return launch::work_items(draft.launch); }

std::uint64_t group_size(Draft& draft) {
  launch::Launch& launch = draft.launch;
  if (launch.local.empty()) {
    launch.local.assign(launch.global.size(), 1);
    launch.local[0] = std::min<std::uint64_t>(launch.global[0], 32);
    while (launch.global[0] % launch.local[0] != 0) --launch.local[0];
  }
  return std::accumulate(launch.local.begin(), launch.local.end(), std::uint64_t{1},
                         std::multiplies{});
}

std::uint64_t smallest_extent(Draft& draft, std::size_t dimension) {
  group_size(draft);
  return (draft.launch.global[dimension] - 1) % draft.launch.local[dimension] + 1;
}

std::uint64_t smallest_group(Draft& draft) {
  std::uint64_t items = 1;
  for (std::size_t dimension = 0; dimension < draft.launch.global.size(); ++dimension)
    items *= smallest_extent(draft, dimension);
  return items;
}

Term group_items(Draft& draft) {
  const std::uint64_t size = group_size(draft);
  return smallest_group(draft) == size && draft.palette.habit("group size", 4) > 0
             ? draft.number(size)
             : linear_size(draft, "get_local_size").to(int_type());
}

bool depends_on_groups(const Features& features) {
  return std::ranges::any_of(features, [](const Feature& feature) {
    return feature == "local" || feature == "barrier" || feature.name.starts_with("get_local") ||
           feature.name.find("group") != std::string::npos;
  });
}

Term linear_id(Draft& draft, const std::string& id, const std::string& size) {
  const launch::Launch& launch = draft.launch;
  Term linear;
  for (std::size_t dimension = launch.global.size(); dimension-- > 0;) {
    Term own = id_call(draft, id, dimension);
    if (id == "get_global_id" && !launch.offset.empty() && launch.offset[dimension] != 0)
      own = own - id_call(draft, "get_global_offset", dimension);
    linear = linear.node ? linear * id_call(draft, size, dimension) + own : own;
  }
  return linear;
}

Term linear_size(Draft& draft, const std::string& size) {
  Term product = id_call(draft, size, 0);
  for (std::size_t dimension = 1; dimension < draft.launch.global.size(); ++dimension)
    product = product * id_call(draft, size, dimension);
  return product;
}

Term item_number(Draft& draft) {
  return numbering(draft, draft.knowledge.item, "gid", "get_global_id", "get_global_size");
}

Term local_number(Draft& draft) {
  group_size(draft);
  return numbering(draft, draft.knowledge.local_item, "lid", "get_local_id", "get_local_size");
}

Term group_number(Draft& draft) {
  group_size(draft);
  return linear_id(draft, "get_group_id", "get_num_groups");
}

Term total_items(Draft& draft) { return linear_size(draft, "get_global_size"); }

bool has_room_for_input(const Draft& draft) { return draft.parameters().size() < most_parameters; }

Source add_argument(Draft& draft, const Type& type, Facts facts) {
  facts.is_input = facts.uniform = true;
  facts.bound = draft.drawable(facts.bound);
  const NodePtr parameter =
      draft.add_parameter("a", without_size_t(type),
                          launch::Value{draw_bytes(draft.random, draft.layout(), type, 1, facts)});
  draft.knowledge.facts[parameter->id] = facts;
  return {parameter, facts};
}

Term add_fixed_argument(Draft& draft, const Type& numeric, std::uint64_t bits) {
  const Type type = without_size_t(numeric);
  const std::vector<std::uint64_t> cells(type.lanes, bits);
  return draft.use(draft.add_parameter(
      "n", type, launch::Value{cases::to_bytes(cases::shape_of(draft.layout(), type), cells)}));
}

Source add_input(Draft& draft, const Type& element, std::uint64_t count, Facts facts) {
  facts.is_input = true;
  facts.bound = draft.drawable(facts.bound);
  facts.length = count;
  launch::Bytes bytes =
      draw_bytes(draft.random, draft.layout(), lang::pointer_to(element), count, facts);
  const bool is_constant = draft.random.chance(draft.palette.weight("constant", 15)) &&
                           has_room_for_constant(draft, bytes.size());
  Type target = element;
  target.is_const = !is_constant && draft.random.chance(60);
  const Type pointer =
      buffer_pointer(draft, is_constant ? AddressSpace::constant : AddressSpace::global, target);
  const NodePtr parameter = draft.add_parameter("in", pointer, launch::Buffer{std::move(bytes)});
  draft.knowledge.facts[parameter->id] = facts;
  return {parameter, facts};
}

Term add_state(Draft& draft, const Type& element, std::uint64_t count, Facts facts) {
  facts.is_input = true;
  const Type pointer = buffer_pointer(draft, AddressSpace::global, element);
  const NodePtr parameter = draft.add_parameter(
      "io", pointer,
      launch::Buffer{draw_bytes(draft.random, draft.layout(), pointer, count, facts)});
  draft.knowledge.facts[parameter->id] = facts;
  return draft.use(parameter);
}

Term add_output(Draft& draft, const Type& element, std::uint64_t count) {
  const Type pointer = buffer_pointer(draft, AddressSpace::global, element);
  return draft.use(draft.add_parameter(
      "out", pointer, launch::Buffer{launch::Bytes(count * draft.layout().size_of(element))}));
}

Term add_alias(Draft& draft, const Node& parameter) {
  launch::Alias alias;
  while (draft.parameters()[alias.argument]->id != parameter.id) ++alias.argument;
  return draft.use(draft.add_parameter("same", parameter.type, alias));
}

Term add_local(Draft& draft, const Type& element, std::uint64_t count) {
  if (draft.random.chance(35))
    return draft.use(
        draft.add_parameter("shared", pointer_into(AddressSpace::local, element),
                            launch::LocalBuffer{count * draft.layout().size_of(element)}));
  return add_local_variable(draft, lang::array_of(element, count));
}

Term add_local_variable(Draft& draft, const Type& type) {
  return draft.use(draft.declare_in_kernel(
      draft.build.variable(draft.name("shared"), lang::in_space(type, AddressSpace::local))));
}

NodePtr publish(Scope& scope, const Term& result) {
  Draft& draft = scope.draft;
  Type type = lang::unqualified(result.type());
  if (type.is_array()) return publish_elements(scope, result, type.length);
  const Term item = item_number(draft);
  // The size of a bool is up to the device.
  if (type.is_scalar() && type.scalar == Scalar::boolean) type = int_type();
  const Term cell = add_output(draft, type, item_count(draft))[item];
  if (lang::is_lvalue(*result.node) || scope.random.chance(85)) return cell.set(result);
  Nodes statements;
  const Term named = declare_temporary(scope, "t", type, result, statements);
  statements.push_back(cell.set(named));
  return scope.build.block(std::move(statements));
}

NodePtr publish_elements(Scope& scope, const Term& elements, std::uint64_t count) {
  Draft& draft = scope.draft;
  const Term item = item_number(draft);
  const Type row = lang::unqualified(*elements.type().element);
  const std::uint64_t all = row.is_array() ? count * row.length : count;
  const Term output = add_output(draft, lang::innermost_element(row), item_count(draft) * all);
  return count_up(scope, draft.number(all), all, [&](Scope&, const Term& counter) {
    const Term element =
        row.is_array() ? elements[counter / row.length][counter % row.length] : elements[counter];
    return Nodes{output[item * all + counter].set(element)};
  });
}

Nodes publish_variables(Scope& scope, const std::vector<Source>& variables) {
  Nodes statements;
  for (const Source& variable : variables) {
    const Term result = scope.draft.use(variable.declaration);
    if (!result.type().is_pointer())
      statements.push_back(publish(scope, result));
    else if (!variable.is_output)
      statements.push_back(publish_elements(scope, result, variable.facts.length));
  }
  return statements;
}

}  // namespace cldelta::generator
