#include <algorithm>

#include "case/arguments.h"
#include "generator/grow/kernel_io.h"

namespace cldelta::generator::mutations {
namespace {

constexpr std::size_t most_spliced_nodes = 200;

/// Whether the seed's code is likely to be valid with the draft's launch.
bool can_join(const Draft& draft, const Seed& seed) {
  const launch::Launch& own = draft.launch;
  const cases::Step& other = seed.test.launch();
  if (seed.knowledge.forks || seed.size > most_spliced_nodes ||
      seed.test.options != draft.options || own.offset != other.offset ||
      cases::shares_a_buffer(other) || !draft.palette.permits_all(seed.features))
    return false;
  if (own.global == other.global && own.local == other.local) return true;
  const auto sees_the_launch = [](const Feature& feature) {
    return (feature.name.starts_with("get_") && feature != "get_global_id") || feature == "local" ||
           feature == "synchronization";
  };
  return own.global.size() == 1 && other.global.size() == 1 && other.offset.empty() &&
         std::none_of(seed.features.begin(), seed.features.end(), sees_the_launch);
}

}  // namespace

/// Appends the kernel of another seed, with its parameters, its data and all that it calls.
bool splice_seed(Draft& draft) {
  const Seed& seed = *draft.random.pick(draft.pool.seeds);
  const Node& body = lang::body_of(draft.kernel);
  if (!can_join(draft, seed) || !has_room_for_input(draft) ||
      lang::contains(body, [](const Node& node) { return node.is<lang::Return>(); }))
    return false;
  Nodes statements;
  for (const NodePtr& declaration : draft.build.clone(seed.test.program.declarations)) {
    const auto* function = declaration->get_if<lang::Function>();
    if (!function || function->name != seed.test.launch().kernel) {
      if (!function || !function->is_kernel) draft.declare(declaration);
      continue;
    }
    std::vector<launch::Argument> arguments = cases::standalone_launch(seed.test).arguments;
    for (std::size_t position = 0; position < arguments.size(); ++position)
      draft.adopt_parameter(declaration->child(position), std::move(arguments[position]));
    // Local and constant variables must stand in the kernel's outermost block.
    for (const NodePtr& statement : lang::body_of(*declaration).children)
      if (statement->is<lang::Variable>() && statement->type.space != AddressSpace::private_)
        draft.declare_in_kernel(statement);
      else
        statements.push_back(statement);
  }
  NodePtr spliced = draft.build.block(std::move(statements));
  const std::uint64_t items = launch::work_items(seed.test.launch());
  if (item_count(draft) > items)
    spliced = draft.build.if_(draft.term(draft.build.work_item_call("get_global_id", 0)) < items,
                              spliced);
  draft.insert({&body, body.children.size()}, {spliced});
  return true;
}

}  // namespace cldelta::generator::mutations
