#include "reducer/editing/rewrite.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// More copies of more than one statement cannot be smaller than the function.
constexpr std::size_t most_calls_of_a_long_function = 2;

Move unpacked(const Subject& subject, const Node& expression, const Node& statement) {
  Nodes statements = expression.child(0).children;
  if (&statement == &expression) return {.edits = {{expression.id, std::move(statements)}}};
  const NodePtr value = statements.back();
  statements.pop_back();
  return {.edits = {lang::replace(expression, with_visible_conversion(subject, *value)),
                    lang::insert_before(statement, std::move(statements))}};
}

}  // namespace

/// Puts a function's body in the place of its calls, and a statement expression's statements before
/// the statement that holds it.
Moves inline_functions(const Subject& subject) {
  Moves moves;
  for (const Node* function : subject.syntax.all<lang::Function>()) {
    if (lang::body_of(*function).children.size() > 1 &&
        subject.syntax.uses(function->id).size() > most_calls_of_a_long_function)
      continue;
    if (std::optional<Move> move = inlined(subject, *function)) moves.push_back(std::move(*move));
  }
  for (const Node* expression : subject.syntax.all<lang::StatementExpression>()) {
    const Node* statement = subject.syntax.statement_around(*expression);
    if (statement && (statement == expression || !expression->type.is_void()))
      moves.push_back(unpacked(subject, *expression, *statement));
  }
  return moves;
}

}  // namespace cldelta::reducer
