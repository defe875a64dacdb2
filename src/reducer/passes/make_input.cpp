#include "reducer/editing/rewrite.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// A parameter costs three tokens and its use one, so less than this cannot pay.
bool is_worth_an_input(const Subject& subject, const Node& expression) {
  const Node& text = lang::strip_implicit(expression);
  if (!text.is<lang::VariableRef>()) return !text.children.empty();
  const Node& variable = subject.syntax.at(lang::referent_of(text));
  return variable.is<lang::Variable>() && !subject.syntax.stores(variable.id).empty();
}

}  // namespace

/// Turns a computed value into an argument, where a constant would let the compiler fold the bug
/// away.
Moves make_input(const Subject& subject) {
  Moves moves;
  if (subject.test.launch().global.empty()) return moves;
  for (const Node* expression : subject.values()) {
    if (!subject.is_in_kernel(*expression) || expression->type.scalar == lang::Scalar::f16 ||
        !is_worth_an_input(subject, *expression))
      continue;
    const reference::Observation* seen = subject.sample(*expression);
    auto [input, use] = new_input(subject, expression->type,
                                  seen ? seen->first : reference::Bits(expression->type.lanes));
    Move move{.edits = {lang::replace(*expression, use)}, .inputs = {input}};

    // A variable that starts with the value becomes the parameter itself.
    const Node& user = *subject.syntax.user_of(*expression);
    if (user.is<lang::Variable>() && lang::same_type(user.type, input.parameter->type) &&
        !user.type.is_volatile) {
      move.edits = {erase(subject.syntax, subject.builder, user)};
      for (const Node* old_use : subject.syntax.uses(user.id))
        move.edits.push_back(lang::replace(*old_use, lang::with_form(*old_use, use->form)));
    }
    moves.push_back(std::move(move));
  }
  return moves;
}

}  // namespace cldelta::reducer
