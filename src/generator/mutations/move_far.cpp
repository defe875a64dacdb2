#include <algorithm>

#include "generator/data.h"
#include "generator/sites.h"
#include "lang/queries.h"

namespace cldelta::generator::mutations {

/// Moves a buffer's data 64 to 512 KiB into it, and has the kernel step its pointer there first.
bool move_far(Draft& draft) {
  std::vector<std::size_t> positions;
  for (std::size_t position = 0; position < draft.launch.arguments.size(); ++position) {
    const Node& parameter = draft.kernel.child(position);
    const launch::Argument& argument = draft.launch.arguments[position];
    if (std::holds_alternative<launch::Alias>(argument)) return false;
    const auto* buffer = std::get_if<launch::Buffer>(&argument);
    if (!buffer || buffer->bytes.size() > 1 << 14 || parameter.type.is_const ||
        parameter.type.element->is_void() ||
        parameter.type.element->space != AddressSpace::global ||
        parameter.type.element->scalar == Scalar::f16)
      continue;
    // Addresses are formed apart for atomics and for plain accesses, and the former are few.
    const std::vector<const Node*> uses = lang::references_to(draft.original.program, parameter.id);
    const bool is_atomic = std::any_of(uses.begin(), uses.end(), [&](const Node* use) {
      return lang::contains(statement_around(draft, *use), [](const Node& node) {
        return builtin_of(node) && (builtin_of(node)->family == lang::Family::atomic ||
                                    builtin_of(node)->family == lang::Family::atomic_object);
      });
    });
    positions.insert(positions.end(), is_atomic ? 4 : 1, position);
  }
  if (positions.empty()) return false;
  const std::size_t position = draft.random.pick(positions);
  const NodePtr& parameter = draft.kernel.children[position];
  const std::uint64_t size = draft.layout().size_of(*parameter->type.element);
  // Whole multiples of 16 elements keep any alignment that the code relies on.
  const std::uint64_t elements =
      ((std::uint64_t{1} << draft.random.pick({16U, 17U, 17U, 18U, 18U, 19U})) / size + 15) / 16 *
      16;
  launch::Bytes& bytes = *contents_of(draft.launch.arguments[position]);
  bytes.insert(bytes.begin(), elements * size, 0);
  draft.knowledge.facts.erase(parameter->id);
  draft.insert(first_site(draft, lang::body_of(draft.kernel)),
               {draft.use(parameter).set(elements, BinaryOp::add)});
  return true;
}

}  // namespace cldelta::generator::mutations
