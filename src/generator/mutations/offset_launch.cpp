#include "generator/draft.h"
#include "lang/queries.h"

namespace cldelta::generator::mutations {

/// Gives the launch a global offset, which the kernel takes off its ids again.
bool offset_launch(Draft& draft) {
  launch::Launch& launch = draft.launch;
  if (!launch.offset.empty()) return false;
  for (std::size_t dimension = 0; dimension < launch.global.size(); ++dimension)
    launch.offset.push_back(draft.random.pick({1U, 2U, 3U, 5U, 8U, 100U, 255U, 65535U, 1U << 20}));
  for (const Node* node : draft.index.nodes()) {
    const bool is_id = lang::is_call_of(*node, Operation::get_global_id);
    if (!is_id && !lang::is_call_of(*node, Operation::get_global_offset)) continue;
    if (!lang::is_pure(*node)) return false;
    const NodePtr offset =
        draft.build.builtin_call("get_global_offset", node->type, node->children);
    draft.replace(*node, is_id ? (draft.term(node->shared_from_this()) - offset).node
                               : draft.build.zero(node->type));
  }
  return true;
}

}  // namespace cldelta::generator::mutations
