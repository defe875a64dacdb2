#include <span>

#include "lang/builtin_calls.h"
#include "reducer/editing/memory_orders.h"
#include "reducer/editing/types.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

using lang::Operation;

bool is_order_or_scope(const Node& argument) {
  return lang::contains(argument,
                        [](const Node& part) { return is_named_constant(part, "memory_"); });
}

Nodes without_orders_and_scopes(const Node& call) {
  Nodes arguments = call.children;
  while (!arguments.empty() && is_order_or_scope(*arguments.back())) arguments.pop_back();
  return arguments;
}

NodePtr with_callee(const Node& call, std::string name, Nodes arguments) {
  return lang::make_node(call.id, lang::BuiltinCall{std::move(name)}, call.type,
                         std::move(arguments));
}

/// Each by itself and, since a release and its acquire may only go together, all at once.
void weaken(const Subject& subject, std::string_view prefix,
            std::span<const MemoryConstant> constants, Moves& moves) {
  Move all{.worth = 1};
  for (const Node* literal : subject.syntax.all<lang::Literal>()) {
    if (!is_named_constant(*literal, prefix)) continue;
    for (const MemoryConstant& constant : constants) {
      if (constant.bits >= literal->as<lang::Literal>().bits) continue;
      moves.push_back({.edits = {replaced_by(*literal, constant)}});
      if (&constant == constants.data()) all.edits.push_back(moves.back().edits[0]);
    }
  }
  if (all.edits.size() > 1) moves.push_back(std::move(all));
}

void leave_to_defaults(const Node& call, const lang::Builtin& builtin, Moves& moves) {
  if (call.children.empty() || !is_order_or_scope(*call.children.back())) return;
  if (builtin.operation != Operation::atomic_work_item_fence &&
      is_named_constant(lang::strip_implicit(*call.children.back()), "memory_scope"))
    moves.push_back({.edits = {lang::remove(*call.children.back())}});
  if (builtin.family == lang::Family::atomic_object)
    moves.push_back({.edits = {lang::replace(
                         call, with_callee(call, builtin.stem, without_orders_and_scopes(call)))}});
}

/// What OpenCL C 1.1 has for the call, on a plain object; null if it has nothing.
NodePtr on_plain_object(const Subject& subject, const Node& call, const lang::Builtin& builtin) {
  Nodes arguments = without_orders_and_scopes(call);
  const auto object = [&] {
    return subject.builder.make(lang::Unary{lang::UnaryOp::dereference}, call.type, {arguments[0]});
  };
  if (builtin.operation == Operation::atomic_load) return object();
  if (builtin.operation == Operation::atomic_store || builtin.operation == Operation::atomic_init)
    return lang::make_node(call.id, lang::Assign{}, call.type, {object(), arguments[1]});
  const std::string name(lang::name_of(builtin.operation));
  const lang::Builtin* old = lang::find_builtin(name);
  return old && old->family == lang::Family::atomic ? with_callee(call, name, std::move(arguments))
                                                    : nullptr;
}

std::optional<Move> without_atomic_objects(const Subject& subject) {
  Move move{.edits = change_types(subject.syntax,
                                  [](const Type& type) {
                                    return type.is_atomic
                                               ? std::optional(lang::numeric_type(type.scalar))
                                               : std::nullopt;
                                  }),
            .worth = 2};
  if (move.edits.empty()) return std::nullopt;
  for (const Node* call : subject.syntax.all<lang::BuiltinCall>()) {
    const lang::Builtin* builtin = lang::builtin_of(*call);
    if (!builtin || builtin->family != lang::Family::atomic_object) continue;
    NodePtr plain = on_plain_object(subject, *call, *builtin);
    if (!plain) return std::nullopt;
    move.edits.push_back(lang::replace(*call, std::move(plain)));
  }
  return move;
}

}  // namespace

/// Weakens a memory order, narrows a scope, or leaves either to its default; makes atomic objects
/// plain ones.
Moves simplify_atomics(const Subject& subject) {
  Moves moves;
  weaken(subject, "memory_order", memory_orders, moves);
  weaken(subject, "memory_scope", memory_scopes, moves);
  for (const Node* call : subject.syntax.all<lang::BuiltinCall>())
    if (const lang::Builtin* builtin = lang::builtin_of(*call))
      leave_to_defaults(*call, *builtin, moves);
  if (std::optional<Move> move = without_atomic_objects(subject)) moves.push_back(std::move(*move));
  return moves;
}

}  // namespace cldelta::reducer
