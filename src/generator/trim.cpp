#include "generator/trim.h"

#include <algorithm>

#include "case/arguments.h"
#include "case/data.h"
#include "generator/knowledge.h"
#include "generator/unused.h"

namespace cldelta::generator {
namespace {

// Each is a few times what a variant of a built-in seed has.
constexpr std::size_t most_untrimmed_nodes = 1000;
constexpr std::uint64_t most_untrimmed_items = 256;
constexpr std::uint64_t most_untrimmed_bytes = 16 << 10;

/// Halves the dimension with the most groups, until the launch is small or has one group.
bool drop_groups(cases::Step& launch) {
  const auto extent = [&](std::size_t axis) {
    return launch.local.empty() ? 1 : launch.local[axis];
  };
  const auto groups = [&](std::size_t axis) { return launch.global[axis] / extent(axis); };
  bool has_dropped = false;
  while (launch::work_items(launch) > most_untrimmed_items) {
    std::size_t longest = 0;
    for (std::size_t axis = 1; axis < launch.global.size(); ++axis)
      if (groups(axis) >= groups(longest)) longest = axis;
    if (groups(longest) < 2) break;
    // A smaller last group stays.
    launch.global[longest] -= groups(longest) / 2 * extent(longest);
    has_dropped = true;
  }
  return has_dropped;
}

bool drop_unused_code(cases::Case& test) {
  if (size_of(test.program) <= most_untrimmed_nodes) return false;
  std::unordered_set<NodeId> optional;
  for (const NodePtr& declaration : test.program.declarations) optional.insert(declaration->id);
  optional.erase(lang::find_function(test.program, test.launch().kernel)->id);
  test.program =
      without_unused(test.program, [&](const Node& node) { return optional.contains(node.id); });
  return true;
}

bool cut_buffers(cases::Case& test, const reference::Run& run) {
  // A sub-buffer may lie in the part that is cut.
  if (cases::shares_a_buffer(test.launch())) return false;
  bool has_cut = false;
  for (const cases::BufferId buffer : test.buffers.ids()) {
    launch::Bytes& bytes = test.buffers[buffer].bytes();
    if (test.buffers[buffer].image() || bytes.size() <= most_untrimmed_bytes) continue;
    const std::uint64_t element = cases::shape_of(test, buffer).element_size;
    const std::uint64_t kept =
        (std::max(run.usage[buffer].end, most_untrimmed_bytes) + element - 1) / element * element;
    has_cut |= kept < bytes.size();
    if (kept < bytes.size()) bytes.resize(kept);
  }
  return has_cut;
}

bool is_of_use(const reference::Run& run) {
  return run.status == reference::Status::ran && run.doubts.empty() &&
         std::ranges::any_of(run.usage, &reference::Usage::written);
}

}  // namespace

std::optional<Trial> trimmed(const cases::Case& seed, const reference::Settings& settings) {
  Trial lighter{seed};
  const bool has_fewer_groups = drop_groups(lighter.test.launch());
  if (!drop_unused_code(lighter.test) && !has_fewer_groups) return std::nullopt;
  lighter.run = reference::run(lighter.test, settings);
  if (is_of_use(lighter.run) && cut_buffers(lighter.test, lighter.run))
    lighter.run = reference::run(lighter.test, settings);
  return is_of_use(lighter.run) ? std::optional(std::move(lighter)) : std::nullopt;
}

}  // namespace cldelta::generator
