#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "lang/program.h"

namespace cldelta::oracle {

struct ValueRange {
  std::int64_t low = 0;
  std::int64_t high = 0;

  bool holds(ValueRange other) const { return low <= other.low && other.high <= high; }
};

/// The values of an integer type, as far as they lie within that of `int`.
ValueRange range_of_type(const lang::Type& type);

/// What the text of a program says of its integers, whatever memory and arguments hold.
class ValueRanges {
 public:
  /// The index must outlive it.
  explicit ValueRanges(const lang::NodeIndex& index);

  /// Nothing if the expression may lie beyond the range of `int`, or of its own type.
  std::optional<ValueRange> of(const lang::Node& expression) const { return of(expression, 0); }

  /// The private integer that the expression names, if only its name can reach it; else null.
  const lang::Node* plain_variable(const lang::Node& expression) const;
  /// The assignments and increments of a variable.
  std::span<const lang::Node* const> stores_to(const lang::Node& variable) const;

 private:
  std::optional<ValueRange> of(const lang::Node& expression, unsigned depth) const;
  std::optional<ValueRange> by_form(const lang::Node& expression, unsigned depth) const;
  std::optional<ValueRange> of_binary(const lang::Node& expression, unsigned depth) const;

  const lang::NodeIndex& index_;
  std::unordered_map<lang::NodeId, std::vector<const lang::Node*>> stores_;
  std::unordered_set<lang::NodeId> addressed_;
};

}  // namespace cldelta::oracle
