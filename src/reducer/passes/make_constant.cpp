#include <algorithm>
#include <map>

#include "case/data.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

/// What to try for an expression that fold_observed has no single value for.
std::vector<reference::Bits> guesses_for(const Subject& subject, const Node& expression) {
  const lang::Scalar scalar = expression.type.scalar;
  const reference::Bits zero(expression.type.lanes);
  const reference::Bits one(expression.type.lanes,
                            lang::is_float(scalar) ? cases::float_bits(scalar, 1) : 1);
  const reference::Observation* seen = subject.sample(expression);
  if (!seen) return {zero, one};
  if (subject.run.trace.only_value(expression.id)) {
    if (subject.syntax.has_effect(expression)) return {seen->first};
    const bool is_subscript = subject.syntax.user_of(expression)->is<lang::Index>();
    if (is_subscript && seen->first != zero) return {zero};
    return {};
  }
  return {seen->first, seen->first == zero ? (seen->last == zero ? one : seen->last) : zero};
}

}  // namespace

/// Replaces an expression that had several values, or none, by a constant; or all reads of a
/// variable.
Moves make_constant(const Subject& subject) {
  Moves moves;
  std::map<NodeId, Sites> reads;
  for (const Node* expression : subject.values()) {
    const Node& text = lang::strip_implicit(*expression);
    if (text.is<lang::VariableRef>()) {
      reads[lang::referent_of(text)].push_back(expression);
      continue;
    }
    for (const reference::Bits& guess : guesses_for(subject, *expression))
      moves.push_back(
          {.edits = {lang::replace(*expression, subject.literal_for(*expression, guess))}});
  }
  for (const auto& [variable, sites] : reads)
    for (const reference::Bits& guess : guesses_for(subject, *sites.front())) {
      Move& move = moves.emplace_back();
      for (const Node* read : sites)
        move.edits.push_back(lang::replace(*read, subject.literal_for(*read, guess)));
    }
  // Of pointers, only those that are stored or passed on can be null and still be valid.
  for (const Node* node : subject.syntax.nodes()) {
    if (!node->is<lang::Assign>() && !node->is<lang::Call>() && !node->is<lang::Return>()) continue;
    for (const NodePtr& operand : node->children)
      if (operand->type.is_pointer() && !lang::is_lvalue(*operand) && !lang::is_constant(*operand))
        moves.push_back({.edits = {lang::replace(*operand, subject.builder.int_literal(0))}});
  }
  return moves;
}

}  // namespace cldelta::reducer
