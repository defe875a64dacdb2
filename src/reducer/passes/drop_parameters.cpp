#include <algorithm>

#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// The function returns nothing; what its `return`s computed is still evaluated.
Move without_result(const Subject& subject, const Node& function) {
  Move move{.edits = {lang::replace(function, lang::with_type(function, Type{}))}, .worth = 1};
  lang::walk(function, [&](const Node& node) {
    if (!node.is<lang::Return>() || node.children.empty()) return;
    Nodes statements = {lang::with_children(node, {})};
    if (subject.syntax.has_effect(node.child(0)))
      statements.insert(statements.begin(), node.children[0]);
    move.edits.push_back({node.id, std::move(statements)});
  });
  return move;
}

/// The parameter becomes a variable of the function, with this initializer.
Move as_variable(const Subject& subject, const Node& parameter, Nodes declarations) {
  const Node& function = *subject.syntax.parent(parameter);
  const Node& body = lang::body_of(function);
  const NodeId variable = declarations.back()->id;
  declarations.insert(declarations.end(), body.children.begin(), body.children.end());
  Move move{.edits = {lang::remove(parameter),
                      lang::replace(body, lang::with_children(body, std::move(declarations)))}};
  for (const Node* use : subject.syntax.uses(parameter.id))
    move.edits.push_back(lang::replace(*use, lang::with_form(*use, lang::VariableRef{variable})));
  for (const Node* call : subject.syntax.uses(function.id))
    move.edits.push_back(lang::remove(call->child(subject.syntax.position_of(parameter))));
  return move;
}

/// A kernel's buffer of which only the first element is read becomes that element.
std::optional<Move> by_value(const Subject& subject, const Node& parameter) {
  const Type& element = *parameter.type.element;
  if (element.space == lang::AddressSpace::local || element.is_atomic ||
      !(element.is_numeric() || element.is_record()))
    return std::nullopt;
  Move move{.edits = {lang::replace(
                parameter, lang::make_node(parameter.id, lang::Parameter{lang::name_of(parameter)},
                                           lang::unqualified(element)))},
            .worth = 2};
  for (const Node* use : subject.syntax.uses(parameter.id)) {
    const Node& access = *subject.syntax.user_of(*use);
    if (!access.is<lang::Index>() && !is_unary(access, lang::UnaryOp::dereference))
      return std::nullopt;
    move.edits.push_back(lang::replace(access, share(*use)));
  }
  return move;
}

}  // namespace

/// Drops a function's result where no caller uses it, and a parameter that is used: a helper's for
/// the value that it had, a kernel's buffer for one element. Unused ones are dead code.
Moves drop_parameters(const Subject& subject) {
  const Syntax& syntax = subject.syntax;
  Moves moves;
  for (const Node* function : syntax.all<lang::Function>()) {
    const Sites& calls = syntax.uses(function->id);
    if (calls.empty() || lang::body_of(*function).is<lang::Empty>()) continue;
    if (!function->type.is_void() && std::all_of(calls.begin(), calls.end(), [&](const Node* call) {
          return syntax.is_discarded(*call);
        }))
      moves.push_back(without_result(subject, *function));
    for (const NodePtr& parameter : lang::parameters_of(*function)) {
      if (!parameter->type.is_numeric()) continue;
      const Node& argument = calls.front()->child(syntax.position_of(*parameter));
      const reference::Observation* seen = subject.sample(argument);
      const NodePtr value =
          seen ? subject.literal_for(argument, seen->first) : subject.builder.int_literal(0);
      moves.push_back(as_variable(subject, *parameter,
                                  {subject.builder.make(lang::Variable{lang::name_of(*parameter)},
                                                        parameter->type, {value})}));
    }
  }
  const auto parameters = subject.kernel_parameters();
  for (std::uint32_t at = 0; at < parameters.size(); ++at)
    if (const reference::Usage usage = reference::usage_at(subject.test, subject.run, at);
        usage.read && !usage.written && parameters[at]->type.is_pointer())
      if (std::optional<Move> move = by_value(subject, *parameters[at]))
        moves.push_back(std::move(*move));
  return moves;
}

}  // namespace cldelta::reducer
