#pragma once

#include <unordered_map>

#include "reference/checks/races.h"
#include "reference/machine/atomic_ledger.h"
#include "reference/machine/combination.h"
#include "reference/memory/truth.h"

namespace cldelta::reference {

/// A place in memory whose access has been checked. `object` is null if a fault was overlooked, and
/// the access is to be left out.
struct Location {
  Object* object = nullptr;
  std::uint32_t index = 0;  ///< The object's.
  std::uint32_t offset = 0;
  bool has_raced = false;
};

/// Knows which values depend on the order in which work-items reach an atomic. A first run takes
/// them all as certain, and fills a ledger. If that shows contention, a second run is given it.
class AtomicOrder {
 public:
  /// `known` is the closed ledger of the first run, or null in that run.
  AtomicOrder(const AtomicLedger* known, const RaceCheck& races) : known_(known), races_(races) {}

  /// The value as an operand: a ticket becomes the range of all its counter's tickets.
  Lane resolve(const Lane& value, lang::Scalar type) const {
    if (value.certainty != Certainty::ticket) return value;
    return is_any_truth(value) ? as_number(value)
                               : known_->counters()[value.low].range(type, value);
  }

  /// The event for a volatile read, which an atomic operation completes.
  AtomicEvent event_at(const ExecutionPoint& here, const Location& at, const Lane& old_value) const;
  OrderEffect effect_of(const AtomicEvent& event);

  /// The sum so far at a location to which work-items add floats, by OrderEffect::float_sum.
  UnorderedFold& float_sum(std::uint32_t index, lang::Scalar type) {
    return float_sums_.try_emplace(index, lang::Combiner::add, type).first->second;
  }
  /// Starts an empty ledger, since another path may contend where the nominal one did not.
  void begin_replay();
  AtomicLedger& ledger() { return ledger_; }

 private:
  const AtomicLedger* known_;
  const RaceCheck& races_;
  AtomicLedger ledger_;
  std::unordered_map<std::uint32_t, UnorderedFold> float_sums_;
  bool is_replay_ = false;
};

}  // namespace cldelta::reference
