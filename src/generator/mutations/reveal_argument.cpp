#include <algorithm>

#include "case/data.h"
#include "generator/draft.h"
#include "lang/queries.h"

namespace cldelta::generator::mutations {
namespace {

bool is_only_read(const Draft& draft, const Node& parameter) {
  const std::vector<const Node*> uses = lang::references_to(draft.original.program, parameter.id);
  return !uses.empty() && std::all_of(uses.begin(), uses.end(), [&](const Node* use) {
    return draft.index.parent(*use)->is<lang::Load>();
  });
}

}  // namespace

/// Replaces one read of a scalar argument by the value that it has.
bool reveal_argument(Draft& draft) {
  std::vector<std::size_t> positions;
  for (std::size_t position = 0; position < draft.launch.arguments.size(); ++position)
    if (draft.kernel.child(position).type.is_scalar() &&
        is_only_read(draft, draft.kernel.child(position)))
      positions.push_back(position);
  if (positions.empty()) return false;
  const std::size_t position = draft.random.pick(positions);
  const Node& parameter = draft.kernel.child(position);
  const Node& use = *draft.random.pick(lang::references_to(draft.original.program, parameter.id));
  const std::uint64_t bits = cases::read_scalar(*cases::bytes_of(draft.launch.arguments[position]),
                                                {0, parameter.type.scalar});
  draft.replace(*draft.index.parent(use),
                draft.build.literal(lang::unqualified(parameter.type), bits));
  return true;
}

}  // namespace cldelta::generator::mutations
