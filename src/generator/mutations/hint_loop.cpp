#include "generator/sites.h"

namespace cldelta::generator::mutations {

/// Asks for a `for` to be unrolled: fully, some times, or not at all.
bool hint_loop(Draft& draft) {
  const Node* loop = draw_node(draft, [](const Node& candidate) {
    return candidate.is<lang::For>() && lang::attributes_of(candidate).empty();
  });
  if (!loop) return false;
  lang::Attribute hint{"opencl_unroll_hint"};
  // To unroll thousands of trips would take a compiler minutes.
  const Features features = features_of(draft.original);
  if (has_all(features, {"long-loop"}) || has_all(features, {"large-array"}) ||
      draft.random.chance(60))
    hint.arguments = {draft.random.pick({1U, 2U, 2U, 3U, 4U, 8U})};
  draft.replace(*loop, lang::with_form(*loop, lang::For{{hint}}));
  return true;
}

}  // namespace cldelta::generator::mutations
