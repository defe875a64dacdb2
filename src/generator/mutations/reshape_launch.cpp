#include <algorithm>

#include "generator/grow/kernel_io.h"

namespace cldelta::generator::mutations {
namespace {

std::uint64_t draw_divisor(Random& random, std::uint64_t number) {
  std::vector<std::uint64_t> divisors;
  for (std::uint64_t divisor = 1; divisor <= std::min<std::uint64_t>(number, 64); ++divisor)
    if (number % divisor == 0) divisors.push_back(divisor);
  return random.pick(divisors);
}

/// Splits a number into factors, one for each dimension from `first` to `last`.
void spread(Random& random, std::uint64_t number, std::vector<std::uint64_t>& sizes,
            std::size_t first, std::size_t last) {
  for (std::size_t dimension = first; dimension < last; ++dimension) {
    sizes[dimension] = draw_divisor(random, number);
    number /= sizes[dimension];
  }
  sizes[last] = number;
}

/// What a query of dimension 0 gave before, in terms of the new launch.
Term linear_query(Draft& draft, const lang::Builtin& query) {
  switch (query.operation) {
    case Operation::get_global_id: return linear_id(draft, query.name, "get_global_size");
    case Operation::get_local_id: return linear_id(draft, query.name, "get_local_size");
    case Operation::get_group_id: return linear_id(draft, query.name, "get_num_groups");
    default: return linear_size(draft, query.name);
  }
}

bool gives_an_id(Operation query) {
  return query == Operation::get_global_id || query == Operation::get_local_id ||
         query == Operation::get_group_id;
}

}  // namespace

/// Folds a launch of one dimension into two or three, and has the kernel compute its old ids.
bool reshape_launch(Draft& draft) {
  launch::Launch& launch = draft.launch;
  if (launch.global.size() != 1 || !launch.offset.empty() ||
      !lang::attributes_of(draft.kernel).empty())
    return false;
  const std::uint64_t group = group_size(draft);
  if (launch.global[0] % group != 0) return false;
  const std::uint64_t groups = launch.global[0] / group;
  // Only one dimension has both several groups and several work-items in each, so a work-item's
  // number is still its group's times the size, plus its own in the group.
  const std::size_t dimensions = draft.random.between(2, 3);
  const std::size_t pivot = draft.random.below(dimensions);
  launch.local.assign(dimensions, 1);
  launch.global.assign(dimensions, 1);
  spread(draft.random, group, launch.local, 0, pivot);
  spread(draft.random, groups, launch.global, pivot, dimensions - 1);
  if (launch.local.back() > 32) return false;
  for (std::size_t dimension = 0; dimension < dimensions; ++dimension)
    launch.global[dimension] *= launch.local[dimension];

  for (const Node* node : draft.index.nodes()) {
    const lang::Builtin* builtin = builtin_of(*node);
    if (builtin && builtin->name == "work_group_broadcast") return false;
    if (!builtin || builtin->family != lang::Family::work_item ||
        builtin->operation == Operation::get_global_offset)
      continue;
    const auto* dimension = node->children.empty()
                                ? nullptr
                                : lang::strip_implicit(node->child(0)).get_if<lang::Literal>();
    if (!dimension) return false;
    draft.replace(*node, dimension->bits == 0
                             ? linear_query(draft, *builtin).node
                             : draft.build.literal(node->type, !gives_an_id(builtin->operation)));
  }
  return true;
}

}  // namespace cldelta::generator::mutations
