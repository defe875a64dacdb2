#include "generator/grow/kernel_io.h"
#include "generator/grow/values.h"
#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Lets some work-items return after the last barrier, before the rest of the kernel.
bool return_early(Draft& draft) {
  const Node& body = lang::body_of(draft.kernel);
  std::size_t first = first_site(draft, body).position;
  for (std::size_t position = first; position < body.children.size(); ++position)
    if (synchronizes(draft, body.child(position))) first = position + 1;
  if (first >= body.children.size()) return false;
  const Site site{&body, first + draft.random.below(body.children.size() - first)};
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
