#include "reference/machine/atomics.h"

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

void perform_atomic(const ExecutionPoint& here, Accesses& accesses, AtomicOrder& order,
                    Reporter& reporter) {
  const Instruction& in = here.instruction;
  const Site& site = here.site;
  const auto op = static_cast<AtomicOp>(in.detail);
  const Lane first = order.resolve(here.lane(in.b), in.type);
  const Lane second =
      op == AtomicOp::compare_exchange ? order.resolve(here.lane(in.b + 1), in.type) : first;
  const Location at = accesses.locate(here, 0, AccessKind::atomic);
  if (at.object && at.object->space == lang::AddressSpace::private_)
    reporter.fault(here, FaultKind::bad_pointer, "uses an atomic function on private memory",
                   at.object);
  // An exchange whose result is dropped only writes.
  here.lane(in.out) =
      op == AtomicOp::exchange && site.is_discarded ? first : accesses.load_lane(here, at);
  if (!at.object) return;

  const Lane old = order.resolve(here.lane(in.out), in.type);
  AtomicEvent event = order.event_at(here, at, old);
  event.op = op;
  event.operand = first;
  event.is_result_used = !site.is_discarded;
  const OrderEffect effect = order.effect_of(event);
  const auto order_dependent = [&](const Lane& nominal) {
    return unspecified_lane(nominal.bits, Cause::atomic_order, site.node->id);
  };

  const Lane stored = updated(op, in.type, old, first, second);
  at.object->contents.store(at.offset, in.type,
                            effect.changes_memory ? order_dependent(stored) : stored);
  if (effect.changes_result) here.lane(in.out) = order_dependent(old);
  if (effect.counter && old.is_certain() && first.is_certain()) {
    here.lane(in.out).certainty = Certainty::ticket;
    here.lane(in.out).low = *effect.counter;
  }
}

}  // namespace cldelta::reference
