#include "generator/draft.h"

namespace cldelta::generator::mutations {

/// Leaves only an empty kernel and its launch, so that what grows next is not compiled beside the
/// same seed again and again, nor hidden by the seed's own bug.
bool hollow_kernel(Draft& draft) {
  if (lang::body_of(draft.kernel).children.empty()) return false;
  for (const NodePtr& declaration : draft.original.program.declarations)
    if (declaration.get() != &draft.kernel) draft.edit(lang::remove(*declaration));
  const lang::Function form{.name = draft.launch.kernel, .is_kernel = true};
  const NodePtr body = lang::with_children(lang::body_of(draft.kernel), {});
  draft.replace(draft.kernel, lang::make_node(draft.kernel.id, form, {}, {body}));
  draft.knowledge = {.unused_ids = draft.knowledge.unused_ids};
  draft.options.clear();
  draft.launch.out_of_order = false;
  return true;
}

}  // namespace cldelta::generator::mutations
