#include <fmt/core.h>

#include <algorithm>

#include "reducer/editing/rewrite.h"
#include "reducer/triggers/remedy.h"

namespace cldelta::reducer {
namespace {

/// Up to this many rounds a loop is unrolled, which keeps its meaning; beyond, its body runs once.
constexpr std::uint64_t most_rounds_to_unroll = 8;
constexpr std::uint64_t rounds_of_a_long_loop = 1000;

std::uint64_t rounds_in_all(const Subject& subject, const Node& loop) {
  const Node& condition = loop.child(loop.is<lang::While>() ? 0 : 1);
  const Node& body = body_of_loop(loop);
  if (!body.children.empty()) return subject.count(body.child(0));
  return subject.count(condition) - std::min(subject.count(condition), subject.count(loop));
}

Remedies without_loops(const Subject& subject, bool long_ones) {
  Remedies remedies;
  for (const Node* loop : subject.syntax.nodes()) {
    if (!lang::is_loop(*loop)) continue;
    const std::uint64_t in_all = rounds_in_all(subject, *loop);
    const std::uint64_t rounds = in_all / std::max<std::uint64_t>(1, subject.count(*loop));
    // In the busiest work-item, by its share of the steps.
    const auto per_item = static_cast<std::uint64_t>(
        static_cast<double>(in_all) * static_cast<double>(subject.run.longest_work_item) /
        static_cast<double>(std::max<std::uint64_t>(1, subject.run.steps)));
    if ((std::max(rounds, per_item) >= rounds_of_a_long_loop) != long_ones) continue;
    const bool unrolls = rounds > 1 && rounds <= most_rounds_to_unroll;
    // What the condition does besides deciding must still be done.
    Nodes statements = unrolled(subject, *loop, unrolls ? rounds : 1);
    if (const NodePtr& condition = loop->children[loop->is<lang::While>() ? 0 : 1];
        lang::is_expression(*condition) && subject.syntax.has_effect(*condition))
      statements.insert(loop->is<lang::DoWhile>() ? statements.end() : statements.end() - 1,
                        condition);
    remedies.push_back(
        {"",
         fmt::format("without the {}loop, its body {}", long_ones ? "long " : "",
                     unrolls ? "written out" : "run once"),
         {.edits = {lang::replace(*loop, subject.builder.block(std::move(statements)))}}});
  }
  return remedies;
}

}  // namespace

Remedies loop_remedies(const Subject& subject) { return without_loops(subject, false); }

Remedies long_loop_remedies(const Subject& subject) { return without_loops(subject, true); }

Remedies jump_remedies(const Subject& subject) {
  Remedies remedies;
  for (const Node* node : subject.syntax.nodes()) {
    const char* word = node->is<lang::Goto>()                               ? "goto"
                       : node->is<lang::Break>()                            ? "break"
                       : node->is<lang::Continue>()                         ? "continue"
                       : node->is<lang::Switch>()                           ? "switch"
                       : node->is<lang::Return>() && node->children.empty() ? "return"
                                                                            : nullptr;
    if (word)
      remedies.push_back(
          {word, fmt::format("without the `{}`", word), {.edits = {lang::remove(*node)}}});
  }
  return remedies;
}

Remedies branch_remedies(const Subject& subject) {
  Remedies remedies;
  for (const Node* choice : subject.syntax.all<lang::If>()) {
    const reference::Observation* seen = subject.sample(choice->child(0));
    const bool is_taken = seen && (seen->varied || seen->first[0] != 0);
    const bool is_uniform = !seen || !subject.run.trace.find(choice->child(0).id)->varied;
    Edit edit{choice->id};
    if (is_taken || choice->children.size() == 3)
      edit.replacement = {choice->children[is_taken ? 1 : 2]};
    if (is_uniform)
      remedies.push_back(
          {"fixed", "without the `if`, which always goes one way", {.edits = {edit}}});
    else
      remedies.push_back({"varying", "when the `if` always goes one way", {.edits = {edit}}});
  }
  return remedies;
}

}  // namespace cldelta::reducer
