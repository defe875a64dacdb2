#include "reference/checks/happens_before.h"

#include <fmt/format.h>

#include <algorithm>

#include "reference/limits.h"
#include "reference/refusal.h"

namespace cldelta::reference {

History HappensBefore::add(const Node& node) {
  if (nodes_.size() == max_synchronizations)
    throw Refusal{
        Status::limit,
        fmt::format("the kernel releases and acquires more than the reference's limit of {} times",
                    max_synchronizations)};
  nodes_.push_back(node);
  return static_cast<History>(nodes_.size() - 1);
}

History HappensBefore::release(const Accessor& accessor, History acquired) {
  return add({accessor, {acquired}});
}

History HappensBefore::join(History a, History b) {
  const auto [earlier, later] = std::minmax(a, b);
  if (earlier == History::none || a == b || node(later).parents[0] == earlier ||
      node(later).parents[1] == earlier)
    return later;
  return add({{.time = std::max(node(a).release.time, node(b).release.time)}, {a, b}});
}

void HappensBefore::reach(History history) {
  if (history != History::none && search_.seen.insert(history).second)
    search_.open.emplace(node(history).release.time, history);
}

bool HappensBefore::has_found(const Access& access) const {
  if (const auto own = search_.work_items.find(access.work_item);
      own != search_.work_items.end() && access.time < own->second)
    return true;
  return std::any_of(search_.peers.begin(), search_.peers.end(), [&](const auto& by_first) {
    const auto around = by_first.lower_bound(access.work_item);
    return around != by_first.end() && around->second.has_fenced(access);
  });
}

bool HappensBefore::covers(History history, const Access& access) {
  if (search_.root != history) {
    search_ = {.root = history};
    reach(history);
  }
  while (!has_found(access)) {
    if (search_.open.empty() || search_.open.top().first <= access.time) return false;
    const Node& next = node(search_.open.top().second);
    search_.open.pop();
    for (const History parent : next.parents) reach(parent);
    if (next.release.work_item == 0) continue;
    // Later releases come first, and cover more.
    search_.work_items.try_emplace(next.release.work_item, next.release.time);
    search_.peers[0].try_emplace(next.release.group.first, next.release.group);
    search_.peers[1].try_emplace(next.release.sub_group.first, next.release.sub_group);
  }
  return true;
}

}  // namespace cldelta::reference
