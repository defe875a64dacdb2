#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "reducer/editing/move.h"
#include "reducer/editing/subject.h"

namespace cldelta::reducer {

/// What a move would take out of a case, in units: ids of nodes that have text, or positions of
/// tokens. An estimate, made without making the move.
struct Footprint {
  std::vector<std::uint32_t> removed;  ///< What its edits cut, then the code that they leave dead.
  std::size_t cut = 0;                 ///< How many of those its edits cut.
  std::vector<std::uint32_t> targets;
  std::size_t added = 0;
};

class FootprintEstimator {
 public:
  explicit FootprintEstimator(const Subject& subject);

  Footprint footprint_of(const Move& move);

 private:
  void keep(const Node& node, NodeId own_target);
  void cut(const Node& node);
  void lose(const Node& declaration);

  const Syntax& syntax_;
  const Node* kernel_;
  // Each holds, by id, the number of the last move that marked the node so.
  std::vector<std::uint32_t> targeted_;
  std::vector<std::uint32_t> kept_;
  std::vector<std::uint32_t> gone_;
  std::uint32_t stamp_ = 0;
  std::vector<bool> is_stored_to_;  ///< Of a reference: it is what a store writes, and no read.
  std::unordered_map<NodeId, std::int64_t> lost_reads_;
  std::vector<NodeId> thinned_;  ///< Declarations that lost a read, yet to be looked at.
  Footprint footprint_;
};

}  // namespace cldelta::reducer
