#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "lang/type.h"

namespace cldelta::reference {

/// The canonical bits of a scalar, or of each lane of a vector.
using Bits = std::vector<std::uint64_t>;

/// What one node did. The values are nominal ones, and empty unless it is a scalar or vector value.
struct Observation {
  std::uint64_t count = 0;  ///< How often it was evaluated or, for a statement, reached.
  Bits first;
  Bits last;
  std::uint64_t lowest = 0;  ///< Over all lanes, in the order of the node's type.
  std::uint64_t highest = 0;
  bool varied = false;
  bool uncertain = false;  ///< Whether a device may ever have computed another value.
};

/// What a run did at each statement and each expression that is not an l-value.
struct Trace {
  std::unordered_map<lang::NodeId, Observation> observations;

  /// Null for a node that never ran.
  const Observation* find(lang::NodeId node) const {
    const auto found = observations.find(node);
    return found == observations.end() ? nullptr : &found->second;
  }
  bool ran(lang::NodeId node) const { return find(node) != nullptr; }
  /// The value that an expression had every time, for certain.
  std::optional<Bits> only_value(lang::NodeId node) const {
    const Observation* seen = find(node);
    if (!seen || seen->varied || seen->uncertain || seen->first.empty()) return std::nullopt;
    return seen->first;
  }
};

}  // namespace cldelta::reference
