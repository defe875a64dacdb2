#include "generator/grow/kernel_io.h"
#include "generator/grow/values.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {
namespace {

/// The place before a statement or, mostly, one in its loops and branches.
Site draw_site_at(Draft& draft, const Node& statement) {
  std::vector<const Node*> inner;
  lang::walk(statement, [&](const Node& node) {
    if (!node.is<lang::Block>() || draft.index.parent(node)->is<lang::Switch>()) return;
    for (const NodePtr& child : node.children)
      if (!child->is<lang::Pragma>() && !draft.knowledge.dead.contains(child->id))
        inner.push_back(child.get());
  });
  const bool goes_in = !inner.empty() && draft.random.chance(70);
  return site_before(draft, goes_in ? *draft.random.pick(inner) : statement);
}

}  // namespace

/// Lets some work-items return after the last barrier, before the rest of the kernel.
bool return_early(Draft& draft) {
  const Node& body = lang::body_of(draft.kernel);
  std::size_t first = first_site(draft, body).position;
  for (std::size_t position = first; position < body.children.size(); ++position)
    if (synchronizes(draft, body.child(position))) first = position + 1;
  if (first >= body.children.size()) return false;
  const Site site =
      draw_site_at(draft, body.child(first + draft.random.below(body.children.size() - first)));
  Scope scope(draft, site);
  // Some must stay, or the rest would be dead.
  const Term item = item_number(draft);
  Term leaves = draft.random.chance(50)
                    ? item & 1
                    : item >= add_fixed_argument(draft, int_type(), item_count(draft) / 2 + 1);
  if (draft.random.chance(draft.palette.weight("logical", 50)))
    leaves = leaves.with(BinaryOp::logical_and, grow_condition(scope, 1));
  draft.insert(site, {draft.build.if_(leaves, draft.build.return_(nullptr, {}))});
  return true;
}

}  // namespace cldelta::generator::mutations
