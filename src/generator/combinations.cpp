#include "generator/combinations.h"

#include <algorithm>

#include "generator/feature_names.h"
#include "generator/random.h"
#include "lang/queries.h"

namespace cldelta::generator {
namespace {

/// A hash of what the node does; 0 for a leaf, or a node that does not show in the source.
std::uint64_t operation_of(const Node& node) {
  const auto kind = static_cast<std::uint64_t>(node.kind());
  if (const lang::Builtin* builtin = builtin_of(node)) return mix(kind, feature_of(*builtin));
  if (const auto* binary = node.get_if<lang::Binary>()) return mix(kind, feature_of(binary->op));
  if (const auto* unary = node.get_if<lang::Unary>()) return mix(kind, lang::spelling(unary->op));
  if (const auto* assign = node.get_if<lang::Assign>())
    return mix(kind, assign->op ? feature_of(*assign->op) : "");
  if (node.is<lang::Load>() && !node.child(0).is<lang::VariableRef>())
    return mix(static_cast<std::uint64_t>(node.child(0).kind()),
               lang::name_of(node.child(0).type.space));
  const bool is_silent = node.children.empty() || node.is<lang::Block>() ||
                         &lang::strip_implicit(node) != &node || lang::is_constant(node);
  return is_silent && !node.is<lang::Goto>() && !node.is<lang::Break>() ? 0 : mix(kind, "");
}

struct CombinationWalk {
  const reference::Trace& trace;
  std::vector<std::uint64_t> found;

  /// `context` has a bit for each kind of construct that the node is in.
  void visit(const Node& node, std::uint64_t user, unsigned context) {
    const std::uint64_t operation = trace.ran(node.id) ? operation_of(node) : 0;
    if (operation != 0) {
      const Type& type = node.type;
      const std::uint64_t typed = mix(operation, static_cast<std::uint64_t>(type.scalar) << 8 |
                                                     static_cast<std::uint64_t>(type.kind));
      found.insert(found.end(),
                   {mix(typed, type.lanes), mix(typed + 1, context), mix(operation + 2, user)});
    }
    if (lang::is_loop(node)) context |= context & 1 ? 2 : 1;
    if (node.is<lang::If>() || node.is<lang::Switch>()) context |= 4;
    if (node.is<lang::Function>() && !node.as<lang::Function>().is_kernel) context |= 8;
    for (const NodePtr& child : node.children) visit(*child, operation ? operation : user, context);
  }
};

}  // namespace

std::vector<std::uint64_t> combinations_of(const lang::Program& program,
                                           const reference::Trace& trace) {
  CombinationWalk combiner{trace};
  for (const NodePtr& declaration : program.declarations) combiner.visit(*declaration, 0, 0);
  std::vector<std::uint64_t>& found = combiner.found;
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return std::move(found);
}

}  // namespace cldelta::generator
