#include "reference/machine/atomic_ledger.h"

#include <algorithm>

namespace cldelta::reference {

Lane Counter::range(lang::Scalar as, const Lane& ticket) const {
  Lane lane = unspecified_lane(ticket.bits, Cause::atomic_order, ticket.origin);
  if (is_float(as)) return lane;
  const auto number = [&](std::uint64_t bits) {
    const std::uint64_t value = canonical(as, bits);
    return is_signed(as) ? __int128{static_cast<std::int64_t>(value)} : __int128{value};
  };
  const auto signed_step =
      static_cast<std::int64_t>(canonical(lang::integer_scalar(byte_size(type), true), step));
  const __int128 last = number(first) + __int128{signed_step} * (tickets - 1);
  if (last != number(static_cast<std::uint64_t>(last))) return lane;
  lane.certainty = Certainty::integer_range;
  lane.low = static_cast<std::uint64_t>(std::min(number(first), last));
  lane.high = static_cast<std::uint64_t>(std::max(number(first), last));
  return lane;
}

std::size_t AtomicLedger::LocationHash::operator()(const Location& location) const {
  const std::uint64_t place = std::uint64_t{location.object} << 32 | location.offset;
  const std::uint64_t time = std::uint64_t{location.phase} << 32 | location.group;
  return place + time * 0x9e3779b97f4a7c15ULL;
}

bool AtomicLedger::Traffic::commutes() const {
  const bool rounds = is_float(counter.type) && (op == AtomicOp::add || op == AtomicOp::multiply);
  return has_one_operation && !rounds && op != AtomicOp::compare_exchange &&
         (op != AtomicOp::exchange || has_one_operand);
}

AtomicLedger::Location AtomicLedger::between_groups(const AtomicEvent& event) {
  return {event.object, event.offset, UINT32_MAX, 0};
}

AtomicLedger::Location AtomicLedger::within_group(const AtomicEvent& event) {
  return {event.object, event.offset, event.group, event.phase};
}

void AtomicLedger::note(const AtomicEvent& event) {
  if (event.is_global) add(between_groups(event), event.group + 1, event);
  add(within_group(event), event.work_item, event);
}

void AtomicLedger::add(const Location& location, std::uint32_t party, const AtomicEvent& event) {
  Traffic& traffic = traffic_[location];
  if (traffic.first_party == 0) traffic.first_party = party;
  traffic.is_contended |= party != traffic.first_party;
  traffic.is_observed |= event.is_result_used;
  if (!event.op) return;

  const bool subtracts = event.op == AtomicOp::subtract;
  const AtomicOp op = subtracts                     ? AtomicOp::add
                      : event.op == AtomicOp::store ? AtomicOp::exchange
                                                    : *event.op;
  const std::uint64_t operand =
      canonical(event.type, subtracts ? -event.operand.bits : event.operand.bits);
  if (!traffic.op) {
    traffic.op = op;
    traffic.counter = {event.type, event.old_value.bits, operand, 0};
  }
  traffic.has_one_operation &= op == traffic.op && event.type == traffic.counter.type;
  traffic.has_one_operand &= operand == traffic.counter.step && event.operand.is_certain() &&
                             (op == AtomicOp::exchange || event.old_value.is_certain());
  ++traffic.counter.tickets;
}

bool AtomicLedger::close() {
  std::erase_if(traffic_, [](const auto& entry) {
    const Traffic& traffic = entry.second;
    return !traffic.is_contended || !traffic.op || (traffic.commutes() && !traffic.is_observed);
  });
  std::uint32_t float_sums = 0;
  for (auto& [location, traffic] : traffic_) {
    if (traffic.sums_floats()) traffic.float_sum = float_sums++;
    if (traffic.op != AtomicOp::add || traffic.float_sum || !traffic.has_one_operation ||
        !traffic.has_one_operand)
      continue;
    traffic.counter_index = counters_.size();
    counters_.push_back(traffic.counter);
  }
  return !traffic_.empty();
}

OrderEffect AtomicLedger::effect_on(const AtomicEvent& event) const {
  auto found = event.is_global ? traffic_.find(between_groups(event)) : traffic_.end();
  if (found == traffic_.end()) found = traffic_.find(within_group(event));
  if (found == traffic_.end()) return {};
  const Traffic& traffic = found->second;
  return {.changes_result = true,
          .changes_memory = !traffic.commutes(),
          .counter = event.op ? traffic.counter_index : std::nullopt,
          .float_sum = traffic.float_sum};
}

}  // namespace cldelta::reference
