#pragma once

#include <utility>
#include <vector>

#include "reference/code/code.h"
#include "reference/fault.h"

namespace cldelta::reference {

/// A place where an uncertain value chose the path.
struct Fork {
  lang::NodeId node{};
  GlobalId work_item{};
  lang::Scalar type{};
  Lane value;
  bool is_branch = false;
  std::vector<std::uint64_t> outcomes;
};

/// The way through the forks of a replay: for each in turn, which outcome, and of how many.
struct Route {
  std::vector<std::pair<std::uint8_t, std::uint8_t>> choices;
  std::size_t position = 0;

  /// Moves on to the next route, depth first. False after the last.
  bool advance();
};

/// Work-items that share nothing with the others, so that their forks can be replayed alone.
enum class Unit : std::uint8_t { work_item, group, launch };

/// The smallest that a kernel allows.
Unit unit_of(const Traits& traits);

}  // namespace cldelta::reference
