#include <fmt/core.h>

#include <algorithm>

#include "lang/builtin_calls.h"
#include "lang/builtins.h"
#include "reducer/editing/rewrite.h"
#include "reducer/triggers/remedy.h"

namespace cldelta::reducer {
namespace {

using lang::BinaryOp;

/// Operators that compilers rewrite in many ways, and that not every kernel has.
bool is_telling(const Node& node) {
  const std::optional<BinaryOp> op = operator_of(node);
  return op && node.type.is_numeric() &&
         ((*op >= BinaryOp::multiply && *op <= BinaryOp::remainder) || lang::is_shift(*op));
}

/// "* 64": the operator and the size of its type, which is as much as one bug's cases have in
/// common.
std::string operation_name(const Node& node) {
  return fmt::format("{} {}{}", lang::spelling(*operator_of(node)),
                     node.type.is_floating() ? "f" : "i", lang::bit_width(node.type.scalar));
}

/// Hides a constant from the compiler: behind an argument, or where that is out of reach a
/// volatile.
std::optional<Move> hidden(const Subject& subject, const Node& constant) {
  const std::optional<reference::Bits> value = subject.run.trace.only_value(constant.id);
  const Node* statement = subject.syntax.statement_around(constant);
  if (!value || !statement) return std::nullopt;
  if (subject.is_in_kernel(constant)) {
    auto [input, use] = new_input(subject, constant.type, *value);
    return Move{.edits = {lang::replace(constant, use)}, .inputs = {input}};
  }
  Type type = lang::numeric_type(constant.type.scalar, constant.type.lanes);
  type.is_volatile = true;
  const NodePtr variable =
      subject.builder.variable("hidden", type, subject.builder.clone(constant));
  return Move{.edits = {lang::replace(constant, subject.builder.reference(*variable)),
                        lang::insert_before(*statement, {variable})}};
}

}  // namespace

Remedies builtin_remedies(const Subject& subject) {
  Remedies remedies;
  for (const Node* call : subject.syntax.all<lang::BuiltinCall>()) {
    const lang::Builtin* builtin = lang::builtin_of(*call);
    if (builtin && builtin->family == lang::Family::work_item) continue;
    const std::string& name = call->as<lang::BuiltinCall>().name;
    const auto stand_in = std::find_if(
        call->children.begin(), call->children.end(),
        [&](const NodePtr& argument) { return lang::same_type(argument->type, call->type); });
    Edit edit = erase(subject.syntax, subject.builder, *call);
    if (!subject.syntax.is_statement(*call)) {
      if (!call->type.is_numeric()) continue;
      const reference::Observation* seen = subject.sample(*call);
      edit.replacement = {
          stand_in != call->children.end() && !(seen && subject.run.trace.only_value(call->id))
              ? *stand_in
              : subject.literal_for(*call, seen ? seen->first : reference::Bits(call->type.lanes))};
    }
    remedies.push_back(
        {name, fmt::format("without the call of `{}`", name), {.edits = {std::move(edit)}}});
  }
  return remedies;
}

/// Another way to write the same builtin.
Remedies spelling_remedies(const Subject& subject) {
  Remedies remedies;
  lang::Builder& builder = subject.builder;
  for (const Node* call : subject.syntax.all<lang::BuiltinCall>()) {
    const lang::Builtin* builtin = lang::builtin_of(*call);
    if (!builtin) continue;
    const std::string& name = builtin->name;
    const lang::Operation operation = builtin->operation;
    const Nodes& arguments = call->children;
    const auto offer = [&](std::string_view how, NodePtr replacement) {
      remedies.push_back({name,
                          fmt::format("with `{}` in place of `{}`", how, name),
                          {.edits = {lang::replace(*call, std::move(replacement))}}});
    };
    if (builtin->is_extension_spelling && lang::byte_size(call->type.scalar) == 4) {
      const std::string modern(lang::name_of(operation));
      offer(modern, lang::with_form(*call, lang::BuiltinCall{modern}));
    } else if (operation == lang::Operation::mul24) {
      offer("a * b", builder.binary(BinaryOp::multiply, arguments[0], arguments[1]));
    } else if (operation == lang::Operation::mad || operation == lang::Operation::mad24 ||
               operation == lang::Operation::fma) {
      offer("a * b + c",
            builder.binary(BinaryOp::add,
                           builder.binary(BinaryOp::multiply, arguments[0], arguments[1]),
                           arguments[2]));
    }
  }
  return remedies;
}

Remedies literal_remedies(const Subject& subject) {
  Remedies remedies;
  for (const Node* node : subject.syntax.nodes()) {
    const lang::Builtin* builtin = lang::builtin_of(*node);
    const bool is_function =
        builtin && builtin->is_pure && builtin->family != lang::Family::work_item;
    if (!is_function && !is_telling(*node)) continue;
    for (const NodePtr& operand : node->children) {
      if (!operand->type.is_numeric() || !lang::is_constant(*operand)) continue;
      if (std::optional<Move> move = hidden(subject, *operand))
        remedies.push_back(
            {is_function ? builtin->name : operation_name(*node),
             fmt::format("when the operand of `{}` is not a literal",
                         is_function ? builtin->name : lang::spelling(*operator_of(*node))),
             std::move(*move)});
    }
  }
  return remedies;
}

Remedies operation_remedies(const Subject& subject) {
  Remedies remedies;
  for (const Node* node : subject.syntax.nodes()) {
    if (!is_telling(*node)) continue;
    // Exclusive or cannot overflow.
    const BinaryOp other = node->type.is_floating() ? BinaryOp::add : BinaryOp::bit_xor;
    const lang::Form form =
        node->is<lang::Assign>() ? lang::Form(lang::Assign{other}) : lang::Binary{other};
    remedies.push_back({operation_name(*node),
                        fmt::format("with `{}` in place of `{}`", lang::spelling(other),
                                    lang::spelling(*operator_of(*node))),
                        {.edits = {lang::replace(*node, lang::with_form(*node, form))}}});
  }
  return remedies;
}

Remedies argument_remedies(const Subject& subject) {
  Remedies remedies;
  for (const Node* read : subject.syntax.all<lang::Load>()) {
    const Node* parameter = subject.syntax.find(lang::referent_of(read->child(0)));
    if (!parameter || subject.syntax.parent(*parameter) != subject.kernel || !subject.kernel ||
        subject.syntax.may_change(parameter->id))
      continue;
    if (const std::optional<reference::Bits> value = subject.run.trace.only_value(read->id))
      remedies.push_back(
          {"",
           "with the scalar arguments written as literals",
           {.edits = {lang::replace(*read, subject.builder.literal(read->type, *value))}}});
  }
  return remedies;
}

}  // namespace cldelta::reducer
