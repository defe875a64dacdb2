#include "case/arguments.h"
#include "reducer/editing/rewrite.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// The statement of a variable's own block after which it has its last value.
const Node* last_change_of(const Syntax& syntax, const Node& variable) {
  const Node* last = &variable;
  for (const Node* store : syntax.stores(variable.id))
    for (const Node* at = store; at; at = syntax.parent(*at))
      if (syntax.parent(*at) == syntax.parent(variable)) last = at;
  return last;
}

}  // namespace

/// Makes a value on the way to the first wrong one the kernel's result, so that all between goes.
Moves store_earlier(const Subject& subject) {
  Moves moves;
  const Syntax& syntax = subject.syntax;
  const Node* writer = subject.wrong ? subject.culprit() : nullptr;
  if (!writer || !syntax.is_statement(*writer) || !subject.is_in_kernel(*writer)) return moves;
  const Node& buffer = subject.kernel->child(cases::owner_of(subject.test, subject.wrong->buffer));
  const bool is_alone = launch::work_items(subject.test.launch()) == 1;
  if (!buffer.type.is_pointer() || buffer.type.element->is_atomic) return moves;
  const bool takes_first = is_alone && buffer.type.element->is_numeric();
  if (!takes_first && !writer->is<lang::Assign>()) return moves;

  const auto store = [&](NodePtr value) {
    NodePtr place = takes_first ? first_element(subject, buffer) : writer->children[0];
    const Type type = place->type;
    return subject.builder.make(lang::Assign{}, type, {std::move(place), std::move(value)});
  };
  for (const Node* variable : syntax.all<lang::Variable>()) {
    if (!variable->type.is_scalar() || variable->type.is_atomic ||
        !syntax.is_statement(*variable) || !subject.is_in_kernel(*variable) ||
        !subject.count(*variable))
      continue;
    const Node& last = *last_change_of(syntax, *variable);
    if (&last != writer)
      moves.push_back(
          {.edits = {lang::insert_after(last, {store(subject.builder.reference(*variable))}),
                     lang::remove(*writer)}});
  }
  for (const Node* outer = syntax.parent(*writer); outer; outer = syntax.parent(*outer))
    if (outer->is<lang::If>())
      moves.push_back({.edits = {lang::replace(*outer, store(outer->children[0]))}});
  return moves;
}

}  // namespace cldelta::reducer
