#include "interop/guessed_sizes.h"

#include <algorithm>
#include <array>
#include <utility>

#include "case/arguments.h"
#include "case/data.h"
#include "case/source.h"
#include "lang/builtin_calls.h"

namespace cldelta::interop {
namespace {

using Sizes = std::vector<std::uint64_t>;
using lang::Operation;

constexpr std::uint64_t largest_portable_group = 256;

/// What the kernel and the functions that it calls reveal about its launch.
struct Hints {
  struct Dimension {
    bool global_id = false;
    bool local_id = false;  ///< Or the local size.
    bool group_id = false;
  };
  std::array<Dimension, 3> asked;
  std::size_t dimensions = 1;
  bool uses_groups = false;
  bool uses_sub_groups = false;
  Sizes tile;  ///< The lengths of the first local array, innermost first.
};

void add_query(const lang::Node& call, Operation query, Hints& hints) {
  const auto* literal =
      call.children.empty() ? nullptr : lang::strip_implicit(call.child(0)).get_if<lang::Literal>();
  if (literal && literal->bits >= hints.asked.size()) return;
  const std::size_t dimension = literal ? literal->bits : 0;
  Hints::Dimension& asked = hints.asked.at(dimension);
  switch (query) {
    case Operation::get_global_id:
    case Operation::get_global_linear_id: asked.global_id = true; break;
    case Operation::get_group_id: asked.group_id = hints.uses_groups = true; break;
    case Operation::get_local_id:
    case Operation::get_local_linear_id: asked.local_id = hints.uses_groups = true; break;
    case Operation::get_local_size:
    case Operation::get_enqueued_local_size: asked.local_id = true; [[fallthrough]];
    case Operation::get_num_groups: hints.uses_groups = true; return;
    default: return;
  }
  hints.dimensions = std::max(hints.dimensions, dimension + 1);
}

Hints hints_of(const lang::KernelFlow& flow) {
  Hints hints;
  bool uses_atomics = false;
  bool cooperates = false;
  for (const lang::Node* node : flow.nodes()) {
    if (node->is<lang::Variable>() && node->type.space == lang::AddressSpace::local &&
        hints.tile.empty())
      for (const lang::Type* type = &node->type; type->is_array(); type = type->element.get())
        hints.tile.insert(hints.tile.begin(), type->length);
    const lang::Builtin* builtin = lang::builtin_of(*node);
    if (!builtin) continue;
    if (builtin->family == lang::Family::work_item) add_query(*node, builtin->operation, hints);
    uses_atomics |=
        builtin->family == lang::Family::atomic || builtin->family == lang::Family::atomic_object;
    cooperates |= builtin->party != lang::Party::work_item ||
                  builtin->operation == Operation::barrier ||
                  builtin->family == lang::Family::async_copy;
    hints.uses_sub_groups |= builtin->uses_sub_groups;
  }
  hints.uses_groups |= cooperates || hints.uses_sub_groups;
  const auto asks = [&](bool Hints::Dimension::*id) {
    return std::ranges::any_of(hints.asked, id);
  };
  const bool asks_nothing = !asks(&Hints::Dimension::global_id) &&
                            !asks(&Hints::Dimension::local_id) &&
                            !asks(&Hints::Dimension::group_id);
  hints.asked[0].global_id |= uses_atomics && asks_nothing;
  hints.asked[0].local_id |=
      hints.uses_sub_groups ||
      (cooperates && !asks(&Hints::Dimension::local_id) && !asks(&Hints::Dimension::global_id));
  return hints;
}

/// The dimensions in which a group should have several work-items.
std::vector<std::size_t> wide_dimensions(const Hints& hints, std::size_t dimensions) {
  const bool asks_local_ids = std::ranges::any_of(hints.asked, &Hints::Dimension::local_id);
  std::vector<std::size_t> wide;
  for (std::size_t d = 0; d < dimensions; ++d)
    if (hints.asked.at(d).local_id || (hints.asked.at(d).global_id && (d == 0 || !asks_local_ids)))
      wide.push_back(d);
  return wide;
}

/// The usual sizes of a group with that many wide dimensions.
std::vector<Sizes> usual_groups(const Hints& hints, const lang::Node& kernel, std::size_t wide) {
  if (wide == 0) return {{}};
  if (wide == 3) return {{2, 2, 2}, {4, 4, 4}, {8, 8, 4}, {64, 1, 1}};
  const std::optional<std::uint64_t> sub_group = required_sub_group_size(kernel);
  if (wide == 2 && sub_group) return {{*sub_group, 4}, {*sub_group, 1}, {*sub_group, 2}, {16, 16}};
  if (wide == 2 && hints.uses_sub_groups)
    return {{32, 4}, {64, 4}, {32, 8}, {16, 16}, {64, 1}, {8, 1}};
  if (wide == 2) return {{8, 8}, {16, 16}, {64, 4}, {32, 8}, {32, 4}, {4, 4}, {64, 1}};
  if (sub_group) return {{2 * *sub_group}, {*sub_group}, {4 * *sub_group}, {8 * *sub_group}};
  // Eight work-items are one sub-group on any usual device.
  if (hints.uses_sub_groups) return {{32}, {8}, {64}, {16}, {128}, {256}};
  return {{32}, {256}, {64}, {128}, {16}, {8}};
}

std::vector<Sizes> likely_groups(const Hints& hints, const lang::Node& kernel,
                                 std::size_t dimensions) {
  const auto named_by = [&](std::string_view name) -> std::vector<Sizes> {
    const lang::Attribute* attribute = lang::find_attribute(kernel, name);
    if (!attribute || attribute->arguments.size() != 3) return {};
    Sizes local = attribute->arguments;
    while (local.size() > dimensions && local.back() == 1) local.pop_back();
    return {local};
  };
  if (std::vector<Sizes> required = named_by("reqd_work_group_size"); !required.empty())
    return required;

  const std::vector<std::size_t> wide = wide_dimensions(hints, dimensions);
  std::vector<Sizes> shapes = usual_groups(hints, kernel, wide.size());
  if (!hints.uses_groups) shapes.resize(1);
  if (const std::uint64_t items = launch::work_items(hints.tile);
      hints.uses_groups && hints.tile.size() == wide.size() && items > 1 &&
      items <= largest_portable_group)
    // A kernel with sub-groups often has a cell for each of them.
    shapes.insert(hints.uses_sub_groups ? shapes.end() : shapes.begin(), hints.tile);
  std::vector<Sizes> groups = named_by("work_group_size_hint");
  for (const Sizes& shape : shapes) {
    Sizes& local = groups.emplace_back(dimensions, 1);
    for (std::size_t i = 0; i < wide.size(); ++i) local[wide[i]] = shape[i];
  }
  return groups;
}

/// The length of the shortest buffer that the user gave, other than a single result; or 0.
std::uint64_t shortest_given_buffer(const cases::Case& test) {
  std::uint64_t shortest = 0;
  for (std::uint32_t i = 0; i < test.launch().arguments.size(); ++i)
    if (const auto* buffer = cases::buffer_at(test, i))
      if (const std::uint64_t count = buffer->bytes.size() / cases::shape_of(test, i).element_size;
          count > 1)
        shortest = shortest ? std::min(shortest, count) : count;
  return shortest;
}

bool has_fixed_local(const cases::Draft& draft) {
  return !draft.test.launch().local.empty() ||
         lang::find_attribute(*cases::kernel_of(draft.test), "reqd_work_group_size");
}

/// The runtime's choice comes first, since that is what the user's launch asks for.
std::vector<LaunchSizes> sizes_for_given_global(const cases::Draft& draft, const Hints& hints) {
  const cases::Step& given = draft.test.launch();
  std::vector<LaunchSizes> sizes{{given.global, given.local}};
  if (has_fixed_local(draft) || !hints.uses_groups) return sizes;
  const auto divides = [](std::uint64_t local, std::uint64_t global) {
    return global % local == 0;
  };
  for (const Sizes& local :
       likely_groups(hints, *cases::kernel_of(draft.test), given.global.size()))
    if (std::ranges::equal(local, given.global, divides)) sizes.push_back({given.global, local});
  return sizes;
}

}  // namespace

std::optional<std::uint64_t> required_sub_group_size(const lang::Node& kernel) {
  const lang::Attribute* required = lang::find_attribute(kernel, "intel_reqd_sub_group_size");
  if (!required || required->arguments.empty() || required->arguments[0] == 0) return std::nullopt;
  return required->arguments[0];
}

std::vector<LaunchSizes> likely_sizes(const cases::Draft& draft, const lang::KernelFlow& flow) {
  const Hints hints = hints_of(flow);
  if (!draft.lacks_global) return sizes_for_given_global(draft, hints);

  const cases::Step& given = draft.test.launch();
  const std::size_t dimensions =
      std::min<std::size_t>(std::max(hints.dimensions, given.offset.size()), 3);
  const bool has_local = hints.uses_groups || has_fixed_local(draft);
  const std::vector<Sizes> groups = given.local.empty()
                                        ? likely_groups(hints, flow.kernel(), dimensions)
                                        : std::vector<Sizes>{given.local};
  std::vector<LaunchSizes> sizes;
  for (const Sizes& local : groups) {
    LaunchSizes one{local, has_local ? local : Sizes{}};
    for (std::size_t d = 0; d < std::min(local.size(), hints.asked.size()); ++d)
      if (hints.asked.at(d).global_id || hints.asked.at(d).group_id) one.global[d] *= 2;
    if (std::ranges::count(sizes, one) == 0) sizes.push_back(std::move(one));
  }
  if (const std::uint64_t count = shortest_given_buffer(draft.test);
      count && groups[0].size() == 1 && (hints.asked[0].global_id || hints.asked[0].group_id))
    if (!has_local || count % groups[0][0] == 0)
      sizes.insert(sizes.begin(), {{count}, sizes.front().local});
  return sizes;
}

std::vector<LaunchSizes> narrowed_sizes(const cases::Draft& draft, LaunchSizes sizes) {
  std::vector<LaunchSizes> narrowed;
  // Without groups, the first dimension keeps its work-items.
  const std::size_t first = sizes.local.empty() ? 1 : 0;
  for (std::size_t d = sizes.global.size(); draft.lacks_global && d-- > first;) {
    const std::uint64_t group = sizes.local.empty() ? 1 : sizes.local[d];
    if (std::exchange(sizes.global[d], group) != group && launch::work_items(sizes.global) > 1)
      narrowed.push_back(sizes);
  }
  return narrowed;
}

LaunchSizes smallest_sizes(const cases::Draft& draft, LaunchSizes sizes) {
  const bool is_fixed = has_fixed_local(draft);
  if (!is_fixed && !sizes.local.empty()) std::ranges::fill(sizes.local, 1);
  if (draft.lacks_global) sizes.global = is_fixed ? sizes.local : Sizes(sizes.global.size(), 1);
  return sizes;
}

}  // namespace cldelta::interop
