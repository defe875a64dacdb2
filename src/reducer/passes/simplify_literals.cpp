#include <map>

#include "lang/unmodelled.h"
#include "reducer/editing/size.h"
#include "reducer/pass.h"

namespace cldelta::reducer {

/// Makes a literal small or round, by itself or together with those equal to it; drops its suffix;
/// shortens a string.
Moves simplify_literals(const Subject& subject) {
  Moves moves;
  // It keeps its id, since a literal that changes is not one that goes.
  const auto with_bits = [&](const Node& literal, std::uint64_t bits, const Type& type) {
    const NodePtr plain = subject.builder.literal(type, bits);
    return lang::replace(literal, lang::make_node(literal.id, plain->form, type, plain->children));
  };
  std::map<std::pair<lang::Scalar, std::uint64_t>, Sites> equals;
  for (const Node* node : subject.syntax.nodes()) {
    if (const auto* text = node->get_if<lang::StringLiteral>(); text && text->text.size() > 1)
      for (const std::size_t length : {std::size_t{1}, text->text.size() / 2})
        moves.push_back({.edits = {lang::replace(
                             *node, lang::with_form(*node, lang::StringLiteral{
                                                               text->text.substr(0, length)}))}});
    const auto* literal = node->get_if<lang::Literal>();
    // Fence flags and their like are names, not amounts.
    if (!literal || lang::is_chosen_constant(*node)) continue;
    const Type type = lang::numeric_type(node->type.scalar);
    for (const std::uint64_t plainer : subject.plainer_values(type.scalar, literal->bits))
      moves.push_back({.edits = {with_bits(*node, plainer, type)}});
    if (type.is_integral() && type.scalar != lang::Scalar::i32 && literal->bits <= INT32_MAX)
      moves.push_back(
          {.edits = {with_bits(*node, literal->bits, lang::numeric_type(lang::Scalar::i32))}});
    if (type.is_integral() && literal->bits > 2)
      equals[{type.scalar, literal->bits}].push_back(node);
  }
  for (const auto& [value, literals] : equals) {
    if (literals.size() < 2) continue;
    for (const std::uint64_t plainer : subject.plainer_values(value.first, value.second)) {
      Move& move = moves.emplace_back(Move{.worth = 0.1});
      for (const Node* literal : literals)
        move.edits.push_back(with_bits(*literal, plainer, lang::numeric_type(value.first)));
    }
  }
  return moves;
}

}  // namespace cldelta::reducer
