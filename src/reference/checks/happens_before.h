#pragma once

#include <map>
#include <queue>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "reference/state/work_item.h"

namespace cldelta::reference {

/// The releases of a launch, and which of them lie before which. A History is a node of that graph,
/// so joining two costs nothing; the graph is searched only for an access that nothing else orders.
class HappensBefore {
 public:
  /// All that the accessor follows at its time, with all that it has acquired.
  History release(const Accessor& accessor, History acquired);
  History join(History a, History b);
  bool covers(History history, const Access& access);

 private:
  struct Node {
    Accessor release;  ///< Of a join, only the time: that of its latest release.
    std::array<History, 2> parents{};
  };

  /// How far one history has been searched, latest releases first, and what they cover.
  struct Search {
    History root{};
    std::priority_queue<std::pair<std::uint32_t, History>> open;
    std::unordered_set<History> seen;
    std::unordered_map<std::uint32_t, std::uint32_t> work_items;
    std::array<std::map<std::uint32_t, Peers, std::greater<>>, 2> peers;  ///< Groups, sub-groups.
  };

  History add(const Node& node);
  const Node& node(History history) const { return nodes_[static_cast<std::size_t>(history)]; }
  void reach(History history);
  bool has_found(const Access& access) const;

  std::vector<Node> nodes_{1};
  Search search_;
};

}  // namespace cldelta::reference
