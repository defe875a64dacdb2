#include "finding/gist.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "case/source.h"
#include "finding/sections.h"
#include "generator/call_features.h"
#include "lang/builtin_calls.h"
#include "lang/printer.h"
#include "lang/queries.h"

namespace cldelta::finding {
namespace {

using lang::Kind;
using lang::Node;

/// About 250 tokens. What a larger kernel holds is mostly beside the point.
constexpr std::size_t most_telling_nodes = 180;
constexpr std::size_t longest_expression = 60;

/// From the most telling to the least. A reduced case keeps a rare construct only if its bug needs
/// it.
enum class Rarity : std::uint8_t { function, barrier, jump, data, control, conversion, choice };

struct Construct {
  Rarity rarity{};
  std::string words;
};

std::optional<Construct> call_as_construct(const Node& call) {
  const lang::Builtin* builtin = lang::builtin_of(call);
  const std::string words = fmt::format("`{}`", call.as<lang::BuiltinCall>().name);
  if (!builtin) return Construct{Rarity::function, words};
  switch (builtin->family) {
    case lang::Family::work_item:
      if (!generator::asks_for_fourth_dimension(call)) return std::nullopt;
      return Construct{Rarity::function, words + " of a fourth dimension"};
    case lang::Family::synchronization:
      return Construct{Rarity::barrier, (words[1] == 'a' ? "an " : "a ") + words};
    case lang::Family::convert:
    case lang::Family::reinterpret: return Construct{Rarity::conversion, words};
    default: return Construct{Rarity::function, words};
  }
}

std::string name_of_aggregate(const lang::Type& type, const lang::NodeIndex& index) {
  const lang::Type& element = lang::innermost_element(type);
  if (!element.is_record()) return "array";
  const Node& record = index.at(element.record);
  return fmt::format("{}{}", lang::find_attribute(record, "packed") ? "packed " : "",
                     record.as<lang::Record>().is_union ? "union" : "struct");
}

const Node* nearest_around(const Node& node, const lang::NodeIndex& index,
                           bool (*test)(const Node&)) {
  const Node* around = index.parent(node);
  while (around && !test(*around)) around = index.parent(*around);
  return around;
}

bool is_loop_or_switch(const Node& node) { return lang::is_loop(node) || node.is<lang::Switch>(); }

std::optional<Construct> as_construct(const Node& node, const lang::NodeIndex& index) {
  using enum Rarity;
  const auto is_in_kernel = [&] {
    const auto* function = index.declaration_around(node).get_if<lang::Function>();
    return function && function->is_kernel;
  };
  switch (node.kind()) {
    case Kind::builtin_call: return call_as_construct(node);
    case Kind::goto_: return Construct{jump, "a `goto`"};
    case Kind::switch_: return Construct{jump, "a `switch`"};
    case Kind::continue_: return Construct{jump, "a `continue`"};
    case Kind::break_:
      if (!lang::is_loop(*nearest_around(node, index, is_loop_or_switch))) return std::nullopt;
      return Construct{control, "a `break`"};
    case Kind::return_:
      return is_in_kernel() ? std::optional(Construct{control, "a `return`"}) : std::nullopt;
    case Kind::parameter:
      if (node.type.is_pointer() && node.type.element->space == lang::AddressSpace::local)
        return Construct{control, "a `local` argument"};
      if (!node.type.is_record()) return std::nullopt;
      return Construct{data, fmt::format("a {} argument", name_of_aggregate(node.type, index))};
    case Kind::compound_literal: return Construct{data, "a compound literal"};
    case Kind::string_literal: return Construct{data, "a string"};
    case Kind::variable: {
      const lang::AddressSpace space = lang::innermost_element(node.type).space;
      if (!node.type.is_aggregate())
        return space == lang::AddressSpace::local || space == lang::AddressSpace::global
                   ? std::optional(Construct{data, fmt::format("a {} variable", name_of(space))})
                   : std::nullopt;
      return Construct{data, fmt::format("{} {} {}", node.children.empty() ? "a" : "an initialized",
                                         name_of(space), name_of_aggregate(node.type, index))};
    }
    case Kind::for_:
    case Kind::while_:
    case Kind::do_while: return Construct{conversion, "a loop"};
    case Kind::call: return Construct{conversion, "a call"};
    case Kind::cast:
      if (!node.type.is_pointer() || node.as<lang::Cast>().implicit) return std::nullopt;
      return Construct{conversion, "a cast of a pointer"};
    case Kind::if_: return Construct{choice, "a branch"};
    case Kind::conditional: return Construct{choice, "`?:`"};
    default: return std::nullopt;
  }
}

std::string place_of(const Node& node, const lang::NodeIndex& index) {
  if (nearest_around(node, index, lang::is_loop)) return " in a loop";
  if (nearest_around(node, index, is_loop_or_switch)) return " in a `switch`";
  if (nearest_around(node, index, [](const Node& around) { return around.is<lang::If>(); }))
    return " in a branch";
  const auto* function = index.declaration_around(node).get_if<lang::Function>();
  return function && !function->is_kernel ? " in a helper" : "";
}

/// What is assigned; for a variable that is only initialized, what it is initialized with.
const Node& value_stored_by(const Node& store, const lang::Program& program,
                            const lang::NodeIndex& index) {
  if (!store.is<lang::Assign>() || store.as<lang::Assign>().op) return store;
  const Node* value = &lang::strip_implicit(store.child(1));
  const Node* variable = index.find(lang::referent_of(*value));
  if (value->is<lang::VariableRef>() && variable->is<lang::Variable>() &&
      !variable->children.empty() && lang::references_to(program, variable->id).size() == 1)
    value = &lang::strip_implicit(variable->child(0));
  return *value;
}

/// The computation that the kernel is about, if it is one straight line. Else null.
const Node* only_computation(const cases::Case& test, const lang::NodeIndex& index,
                             const reference::Judgement& judgement) {
  const Node* kernel = cases::kernel_of(test);
  if (!kernel) return nullptr;
  const lang::Nodes& statements = lang::body_of(*kernel).children;
  const auto is_plain = [](const lang::NodePtr& statement) {
    const lang::Builtin* builtin = lang::builtin_of(*statement);
    return builtin ? builtin->family != lang::Family::synchronization
                   : lang::is_expression(*statement) || statement->is<lang::Variable>();
  };
  if (statements.empty() || !std::ranges::all_of(statements, is_plain)) return nullptr;
  const Node* store = !judgement.differences.empty()
                          ? index.find(judgement.differences.front().writer)
                      : statements.size() == 1 ? statements.front().get()
                                               : nullptr;
  if (!store || !lang::is_expression(*store)) return nullptr;
  const Node& value = value_stored_by(*store, test.program, index);
  const bool computes = !lang::is_lvalue(value) && !value.is<lang::Literal>() &&
                        !value.is<lang::Call>() && !value.is<lang::InitList>() &&
                        (judgement.differences.empty() || !value.type.is_void());
  return computes ? &value : nullptr;
}

}  // namespace

Gist gist_of(const cases::Case& test, const reference::Judgement& judgement) {
  if (test.rejection || test.is_sequence() || !lang::is_printable(test.program)) return {};
  const lang::NodeIndex index(test.program);
  if (index.nodes().size() > most_telling_nodes) return {};

  Gist gist;
  std::optional<Rarity> rarest;
  for (const Node* node : index.nodes()) {
    const std::optional<Construct> construct = as_construct(*node, index);
    if (!construct || (rarest && *rarest <= construct->rarity)) continue;
    rarest = construct->rarity;
    gist.construct = construct->words + place_of(*node, index);
    gist.section = section_on(*node);
  }
  // Beside a struct or an array that the case needs, its one expression only reads that.
  if (const Node* value = only_computation(test, index, judgement); value && rarest != Rarity::data)
    if (std::string text = lang::print(test.program, *value); text.size() <= longest_expression) {
      gist.expression = std::move(text);
      if (rarest != Rarity::function) gist.section = section_on(*value);
    }
  if (gist.construct.empty() && gist.expression.empty())
    for (const Node* node : index.nodes())
      if (node->is<lang::Swizzle>() || (node->type.is_vector() && gist.construct.empty())) {
        gist.construct = node->is<lang::Swizzle>()
                             ? "a swizzle"
                             : fmt::format("`{}{}`", name_of(node->type.scalar), node->type.lanes);
        gist.section = section_on(*node);
      }
  if (const Node* kernel = cases::kernel_of(test);
      gist.construct.empty() && kernel && lang::body_of(*kernel).children.empty())
    gist.construct = "an empty body";
  return gist;
}

}  // namespace cldelta::finding
