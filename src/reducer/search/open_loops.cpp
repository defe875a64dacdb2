#include "reducer/search/open_loops.h"

#include <unordered_set>

#include "reducer/editing/syntax.h"

namespace cldelta::reducer {
namespace {

/// The variables that the code increments, or changes by a compound assignment.
std::unordered_set<NodeId> counters_in(const Node& code) {
  std::unordered_set<NodeId> counters;
  lang::walk(code, [&](const Node& node) {
    const bool is_step = is_store(node) && (!node.is<lang::Assign>() || operator_of(node));
    if (is_step && node.child(0).is<lang::VariableRef>())
      counters.insert(lang::referent_of(node.child(0)));
  });
  return counters;
}

bool is_open_loop(const Node& loop) {
  const std::unordered_set<NodeId> counters = counters_in(loop);
  const auto counts = [&](const Node& condition) {
    return lang::contains(
        condition, [&](const Node& node) { return counters.contains(lang::referent_of(node)); });
  };
  const auto is_exit = [](const Node& node) {
    return node.is<lang::Break>() || node.is<lang::Return>() || node.is<lang::Goto>();
  };
  const auto is_counted_exit = [&](const Node& node) {
    return node.is<lang::If>() && counts(node.child(0)) && lang::contains(node, is_exit);
  };
  const Node& condition = loop.child(loop.is<lang::While>() ? 0 : 1);
  return !counts(condition) && !lang::contains(loop, is_counted_exit);
}

}  // namespace

std::size_t count_open_loops(const lang::Program& program) {
  std::size_t count = 0;
  lang::walk(program,
             [&](const Node& node) { count += lang::is_loop(node) && is_open_loop(node); });
  return count;
}

}  // namespace cldelta::reducer
