#include "reference/machine/machine.h"

namespace cldelta::reference {
namespace {

/// What an atomic operation leaves in memory. Its arithmetic wraps.
Lane updated(AtomicOp op, lang::Scalar type, const Lane& old, const Lane& first,
             const Lane& second) {
  Evaluation evaluation;
  const auto wrapping = [&](lang::BinaryOp operation) {
    const lang::Scalar bits = lang::integer_scalar(byte_size(type), false);
    return reinterpret(bits, type,
                       arithmetic(operation, bits, reinterpret(type, bits, old), bits,
                                  reinterpret(type, bits, first), evaluation));
  };
  const auto replace_if = [&](lang::BinaryOp relation, const Lane& replacement) {
    const Lane holds = compare(relation, type, first, old, evaluation);
    const Lane& nominal = holds.bits ? replacement : old;
    return holds.is_certain() ? nominal : either(type, nominal, holds.bits ? old : replacement);
  };
  switch (op) {
    case AtomicOp::add: return wrapping(lang::BinaryOp::add);
    case AtomicOp::subtract: return wrapping(lang::BinaryOp::subtract);
    case AtomicOp::bit_and: return wrapping(lang::BinaryOp::bit_and);
    case AtomicOp::bit_or: return wrapping(lang::BinaryOp::bit_or);
    case AtomicOp::bit_xor: return wrapping(lang::BinaryOp::bit_xor);
    case AtomicOp::min: return replace_if(lang::BinaryOp::less, first);
    case AtomicOp::max: return replace_if(lang::BinaryOp::greater, first);
    case AtomicOp::compare_exchange: return replace_if(lang::BinaryOp::equal, second);
    case AtomicOp::exchange: break;
  }
  return first;
}

}  // namespace

void Machine::atomic(const Instruction& in) {
  const Site& site = site_of(in);
  const auto op = static_cast<AtomicOp>(in.detail);
  const Lane first = operand(in.b, in.type);
  const Lane second = op == AtomicOp::compare_exchange ? operand(in.b + 1, in.type) : first;
  const Location at = locate(in, in.a, 0, AccessKind::atomic);
  if (at.object && at.object->space == lang::AddressSpace::private_)
    fault(in, FaultKind::bad_pointer, "uses an atomic function on private memory", at.object);
  // An exchange whose result is dropped only writes.
  lane(in.out) = op == AtomicOp::exchange && site.is_discarded ? first : load_lane(in, at);
  if (!at.object) return;

  const Lane old = operand(in.out, in.type);
  AtomicEvent event = event_at(at, in.type, old);
  event.op = op;
  event.operand = first;
  event.is_result_used = !site.is_discarded;
  const OrderEffect effect = order_effect(event);
  const auto order_dependent = [&](const Lane& nominal) {
    return unspecified_lane(nominal.bits, Cause::atomic_order, site.node->id);
  };

  const Lane stored = updated(op, in.type, old, first, second);
  at.object->contents.store(at.offset, in.type,
                            effect.changes_memory ? order_dependent(stored) : stored);
  if (effect.changes_result) lane(in.out) = order_dependent(old);
  if (effect.counter && old.is_certain() && first.is_certain()) {
    lane(in.out).certainty = Certainty::ticket;
    lane(in.out).low = *effect.counter;
  }
}

AtomicEvent Machine::event_at(const Location& at, lang::Scalar type, const Lane& old_value) const {
  const bool is_global = at.object->space == lang::AddressSpace::global;
  return {.object = static_cast<std::uint32_t>(at.object - objects_.data()),
          .offset = at.offset,
          .is_global = is_global,
          .group = group_,
          .phase = is_global ? global_accessor_.epoch - first_global_epoch_
                             : local_accessor_.epoch - first_local_epoch_,
          .work_item = item_->number,
          .type = type,
          .old_value = old_value,
          .is_result_used = true};
}

OrderEffect Machine::order_effect(const AtomicEvent& event) {
  if (!known_order_ || route_) ledger_.note(event);
  return known_order_ ? known_order_->effect_on(event) : OrderEffect{};
}

}  // namespace cldelta::reference
