#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "reference/code/code.h"

namespace cldelta::reference {

/// A location to which several work-items add the same step, each getting a ticket: the old value.
struct Counter {
  lang::Scalar type{};
  std::uint64_t first = 0;
  std::uint64_t step = 0;
  std::uint64_t tickets = 0;

  /// The values that a ticket may have, as a lane of type `as`.
  Lane range(lang::Scalar as, const Lane& ticket) const;
};

/// One atomic operation or, without `op`, one read, atomic or volatile.
struct AtomicEvent {
  std::uint32_t object = 0;
  std::uint32_t offset = 0;
  bool is_global = false;
  std::uint32_t group = 0;
  std::uint32_t phase = 0;  ///< How many barriers have fenced this memory in the group.
  std::uint32_t work_item = 0;
  std::optional<AtomicOp> op;
  lang::Scalar type{};
  Lane operand;
  Lane old_value;
  bool is_result_used = false;
};

/// What the order of the work-items does to one event.
struct OrderEffect {
  bool changes_result = false;
  bool changes_memory = false;
  std::optional<std::uint32_t> counter;    ///< If the result is a ticket.
  std::optional<std::uint32_t> float_sum;  ///< If the order changes only how a sum is rounded.
};

/// Whether an atomic has rivals is known only when the launch is over. So a first run fills the
/// ledger and, where order matters, a second run reads it.
///
/// A location is contended if two groups use it, or two work-items of one group do with no barrier
/// on its memory between them. Then:
/// - Its final value is exact if the operations commute: only additions and subtractions, only one
///   of and, or, xor, min and max, or exchanges that all store one value. A sum of floats has
///   the bound of any order. Any other is unspecified.
/// - The old value that an operation returns is a ticket if all add the same step, and unspecified
///   otherwise.
class AtomicLedger {
 public:
  void note(const AtomicEvent& event);
  /// Call once, after the last note. Returns whether order matters anywhere.
  bool close();

  OrderEffect effect_on(const AtomicEvent& event) const;
  const std::vector<Counter>& counters() const { return counters_; }

 private:
  struct Location {
    std::uint32_t object, offset, group, phase;
    bool operator==(const Location&) const = default;
  };
  struct LocationHash {
    std::size_t operator()(const Location& location) const;
  };
  struct Traffic {
    std::uint32_t first_party = 0;
    bool is_contended = false;
    bool is_observed = false;
    bool has_one_operation = true;
    bool has_one_operand = true;
    std::optional<AtomicOp> op;
    Counter counter;
    std::optional<std::uint32_t> counter_index;
    std::optional<std::uint32_t> float_sum;

    bool commutes() const;
    bool sums_floats() const {
      return has_one_operation && op == AtomicOp::add && is_float(counter.type);
    }
  };
  static Location between_groups(const AtomicEvent& event);
  static Location within_group(const AtomicEvent& event);
  void add(const Location& location, std::uint32_t party, const AtomicEvent& event);

  std::unordered_map<Location, Traffic, LocationHash> traffic_;
  std::vector<Counter> counters_;
};

}  // namespace cldelta::reference
