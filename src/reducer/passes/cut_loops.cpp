#include <algorithm>

#include "case/data.h"
#include "reducer/editing/rewrite.h"
#include "reducer/pass.h"

namespace cldelta::reducer {
namespace {

constexpr std::uint64_t most_unrolled_rounds = 4;

/// The `n` of `for (...; i < n; ...)`.
const Node* bound_of(const Node& loop) {
  if (!loop.is<lang::For>()) return nullptr;
  const auto* comparison = loop.child(1).get_if<lang::Binary>();
  return comparison && lang::is_comparison(comparison->op) ? &loop.child(1).child(1) : nullptr;
}

/// One loop runs as many rounds as the nest that it was the inner loop of.
void fuse(const Subject& subject, const Node& inner, Moves& moves) {
  const Node* outer = subject.syntax.parent(inner);
  while (outer && !lang::is_loop(*outer)) outer = subject.syntax.parent(*outer);
  const std::uint64_t rounds = subject.count(inner.child(1)) + subject.count(inner);
  if (!outer || rounds == 0 || rounds > INT32_MAX) return;
  const NodePtr bound = subject.builder.int_literal(static_cast<std::int32_t>(rounds));
  moves.push_back({.edits = {{outer->id, unrolled(subject, *outer, 1)},
                             lang::replace(*bound_of(inner), bound)}});
}

/// `for (int i = 0; i < n; i++)` becomes `while (n--)`, where the body has no use for `i`.
void count_down(const Subject& subject, const Node& loop, Moves& moves) {
  const Node& counter = loop.child(0);
  const Node& bound = lang::strip_implicit(*bound_of(loop));
  if (!counter.is<lang::Variable>()) return;
  const bool reuses_bound = lang::is_lvalue(bound);
  const Sites& uses = subject.syntax.uses(counter.id);
  if (reuses_bound && std::any_of(uses.begin(), uses.end(), [&](const Node* use) {
        return subject.syntax.is_within(*use, loop.child(3));
      }))
    return;
  lang::Builder& builder = subject.builder;
  const NodePtr condition =
      builder.make(lang::Unary{lang::UnaryOp::post_decrement}, counter.type,
                   {reuses_bound ? share(bound) : builder.reference(counter)});
  Nodes statements = {builder.make(lang::While{}, {}, {condition, loop.children[3]})};
  if (!reuses_bound)
    statements.insert(statements.begin(), lang::with_children(counter, {share(bound)}));
  moves.push_back({.edits = {{loop.id, std::move(statements)}}});
}

/// Of a loop over a buffer's elements, only the round of the wrong one is left.
void keep_wrong_round(const Subject& subject, const Node& loop, Moves& moves) {
  const Node* store = subject.culprit();
  if (!subject.wrong || !store || !store->is<lang::Assign>() ||
      !subject.syntax.is_within(*store, loop) || !store->child(0).is<lang::Index>())
    return;
  const Node& counter = lang::strip_implicit(store->child(0).child(1));
  if (!counter.is<lang::VariableRef>()) return;
  const cases::Shape shape = cases::shape_of(subject.test, subject.wrong->buffer);
  const std::uint64_t element = shape.slot(subject.wrong->cell).offset / shape.element_size;
  Nodes statements = unrolled(subject, loop, 1);
  lang::Builder& builder = subject.builder;
  statements.insert(statements.end() - 1,
                    builder.assign(builder.clone(counter),
                                   builder.int_literal(static_cast<std::int32_t>(element))));
  moves.push_back({.edits = {{loop.id, std::move(statements)}}});
}

}  // namespace

/// Cuts a loop to two rounds or to the wrong one, unrolls a short one, fuses a nest, or gives a
/// loop a shorter spelling.
Moves cut_loops(const Subject& subject) {
  Moves moves;
  for (const Node* loop : subject.syntax.nodes()) {
    if (!lang::is_loop(*loop)) continue;
    const Node& body = body_of_loop(*loop);
    const std::uint64_t entries = std::max<std::uint64_t>(1, subject.count(*loop));
    const std::uint64_t rounds = body.children.empty() ? 0 : subject.count(body.child(0)) / entries;
    if (rounds >= 2 && rounds <= most_unrolled_rounds)
      moves.push_back({.edits = {{loop->id, unrolled(subject, *loop, rounds)}}});
    if (loop->is<lang::DoWhile>())
      moves.push_back(
          {.edits = {lang::replace(*loop, lang::make_node(loop->id, lang::While{}, {},
                                                          {loop->children[1], loop->children[0]}))},
           .worth = 1});
    if (loop->is<lang::For>() && loop->child(0).is<lang::Empty>() &&
        loop->child(2).is<lang::Empty>() && !loop->child(1).is<lang::Empty>())
      moves.push_back({.edits = {lang::replace(
                           *loop, lang::make_node(loop->id, lang::While{}, {},
                                                  {loop->children[1], loop->children[3]}))}});
    keep_wrong_round(subject, *loop, moves);
    const Node* bound = bound_of(*loop);
    if (!bound) continue;
    if (rounds > 2)
      moves.push_back({.edits = {lang::replace(*bound, subject.builder.int_literal(2))}});
    fuse(subject, *loop, moves);
    count_down(subject, *loop, moves);
  }
  return moves;
}

}  // namespace cldelta::reducer
