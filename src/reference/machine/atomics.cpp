#include "reference/machine/atomics.h"

#include <fmt/format.h>

#include "reference/limits.h"
#include "reference/refusal.h"

namespace cldelta::reference {
namespace {

lang::Combiner combiner_of(AtomicOp op) {
  switch (op) {
    case AtomicOp::min: return lang::Combiner::min;
    case AtomicOp::max: return lang::Combiner::max;
    case AtomicOp::bit_and: return lang::Combiner::bit_and;
    case AtomicOp::bit_or: return lang::Combiner::bit_or;
    case AtomicOp::bit_xor: return lang::Combiner::bit_xor;
    case AtomicOp::multiply: return lang::Combiner::multiply;
    default: return lang::Combiner::add;
  }
}

/// What is combined with the old value: a subtraction adds the negation.
Lane addend_of(AtomicOp op, lang::Scalar type, const Lane& operand) {
  if (op != AtomicOp::subtract) return operand;
  Evaluation evaluation;
  const lang::Scalar as = is_float(type) ? type : lang::integer_scalar(byte_size(type), false);
  return reinterpret(
      as, type, arithmetic(lang::UnaryOp::negate, as, reinterpret(type, as, operand), evaluation));
}

/// What an operation other than a compare-exchange leaves in memory.
Lane updated(AtomicOp op, lang::Scalar type, const Lane& old, const Lane& operand,
             lang::NodeId node) {
  if (op == AtomicOp::exchange || op == AtomicOp::store) return operand;
  return combine(combiner_of(op), type, old, addend_of(op, type, operand), node);
}

}  // namespace

Scope Atomics::scope_in(const ExecutionPoint& here, Register scope) {
  switch (static_cast<MemoryScope>(
      std::min<std::uint64_t>(choices_.pin(here, scope, lang::Scalar::u32), UINT8_MAX))) {
    case MemoryScope::work_item: return Scope::work_item;
    case MemoryScope::work_group: return Scope::work_group;
    case MemoryScope::device:
    case MemoryScope::all_devices: return Scope::device;
    case MemoryScope::sub_group:
      if (here.item.sub_group) return Scope::sub_group;
      reporter_.doubt(here,
                      "the scope is a sub-group, and which work-items that holds is not known");
      return Scope::work_group;
  }
  reporter_.fault(here, FaultKind::bad_argument, "passes a value that is no memory_scope");
  return Scope::device;
}

MemoryOrder Atomics::order_in(const ExecutionPoint& here, Register order, bool may_acquire,
                              bool may_release) {
  const auto given = static_cast<MemoryOrder>(
      std::min<std::uint64_t>(choices_.pin(here, order, lang::Scalar::u32), UINT8_MAX));
  if (given == MemoryOrder::relaxed || given == MemoryOrder::seq_cst ||
      (given == MemoryOrder::acquire && may_acquire) ||
      (given == MemoryOrder::release && may_release) ||
      (given == MemoryOrder::acq_rel && may_acquire && may_release))
    return given;
  reporter_.fault(here, FaultKind::bad_argument,
                  fmt::format("passes {}() a memory order that it does not take",
                              here.site.node->as<lang::BuiltinCall>().name));
  return MemoryOrder::seq_cst;
}

void Atomics::fence(const ExecutionPoint& here) {
  const LibraryCall& call = job_.code.calls[here.instruction.extra];
  const std::uint64_t flags = choices_.pin(here, call.arguments[0][0], lang::Scalar::u32);
  const lang::Operation operation = call.builtin->operation;
  if (operation == lang::Operation::atomic_work_item_fence) {
    const Ordering ordering{order_in(here, call.arguments[1][0], true, true),
                            scope_in(here, call.arguments[2][0])};
    if (flags == 0 || flags >> fenced_kinds)
      reporter_.fault(here, FaultKind::bad_argument, "passes a fence flags that name no memory");
    if (ordering.scope == Scope::work_item && flags != 1 << static_cast<unsigned>(Fenced::image))
      reporter_.fault(here, FaultKind::bad_argument,
                      "uses memory_scope_work_item for other memory than images");
    return races_.fence(here.item, flags, ordering);
  }
  races_.fence(here.item, flags,
               {operation == lang::Operation::read_mem_fence    ? MemoryOrder::acquire
                : operation == lang::Operation::write_mem_fence ? MemoryOrder::release
                                                                : MemoryOrder::acq_rel,
                Scope::work_group});
}

Atomics::Update Atomics::exchange_if_equal(const ExecutionPoint& here, const AtomicPlan& plan,
                                           const Lane& old) {
  const Instruction& in = here.instruction;
  const lang::NodeId node = here.site.node->id;
  const lang::Scalar bits = lang::integer_scalar(byte_size(in.type), false);
  const Lane expected = order_.resolve(here.lane(in.b), in.type);
  const Lane desired = order_.resolve(here.lane(in.b + 1), in.type);
  Evaluation evaluation{.node = node};
  const Lane equal = compare(lang::BinaryOp::equal, bits, reinterpret(in.type, bits, expected),
                             reinterpret(in.type, bits, old), evaluation);
  here.lane(in.out + 1) = equal;
  if (const auto& retried = plan.retried) {
    if (!equal.bits) return {.type = in.type};
    const Lane operand = order_.resolve(here.lane(retried->operand), retried->type);
    const Lane stored = updated(retried->op, retried->type,
                                reinterpret(in.type, retried->type, old), operand, node);
    if (canonical(bits, stored.bits) == canonical(bits, desired.bits))
      return {retried->op, retried->type, operand, stored};
    reporter_.doubt(here, "the reference cannot tell what this loop of compare-exchanges computes");
  } else if (plan.is_weak && equal.bits) {
    reporter_.doubt(here, "a weak compare-exchange may fail although the values are equal");
  }
  const Lane& nominal = equal.bits ? desired : old;
  return {plan.op, in.type, expected,
          equal.is_certain() ? nominal : either(in.type, nominal, equal.bits ? old : desired)};
}

void Atomics::apply(const ExecutionPoint& here, const Location& at, const Lane& old,
                    Update update) {
  const Instruction& in = here.instruction;
  const lang::NodeId node = here.site.node->id;
  const auto order_dependent = [&](const Lane& nominal) {
    return unspecified_lane(nominal.bits, Cause::atomic_order, node);
  };
  AtomicEvent event = order_.event_at(here, at, reinterpret(in.type, update.type, old));
  event.op = update.op;
  event.type = update.type;
  event.operand = update.operand;
  event.is_result_used = !here.site.is_discarded;
  const OrderEffect effect = order_.effect_of(event);
  if (update.op && effect.float_sum) {
    UnorderedFold& sum = order_.float_sum(*effect.float_sum, update.type);
    if (sum.empty()) sum.add(event.old_value, node);
    sum.add(addend_of(*update.op, update.type, update.operand), node);
    update.stored = sum.result(node);
  } else if (effect.changes_memory) {
    update.stored = order_dependent(update.stored);
  }
  if (update.op) at.object->contents.store(at.offset, update.type, update.stored);
  if (!effect.changes_result) return;
  here.lane(in.out) = order_dependent(old);
  here.lane(in.out + 1) = order_dependent(here.lane(in.out + 1));
  if (effect.counter && old.is_certain() && update.operand.is_certain()) {
    here.lane(in.out).certainty = Certainty::ticket;
    here.lane(in.out).low = *effect.counter;
  }
}

void Atomics::count_poll(const ExecutionPoint& here, const Location& at, bool changes_memory) {
  const std::array poll{here.item.number, at.index, at.offset};
  polls_ = std::exchange(polled_, poll) == poll && !changes_memory ? polls_ + 1 : 0;
  if (polls_ == max_polls)
    refuse(*here.site.node,
           "a work-item that waits for another, to which OpenCL promises no progress");
}

void Atomics::perform(const ExecutionPoint& here) {
  const Instruction& in = here.instruction;
  const AtomicPlan& plan = job_.code.atomics[in.extra];
  const bool only_reads = plan.op == AtomicOp::load;
  Ordering ordering{order_in(here, plan.order, plan.op != AtomicOp::store, !only_reads),
                    scope_in(here, plan.scope)};
  if (ordering.scope == Scope::work_item)
    reporter_.fault(here, FaultKind::bad_argument,
                    "uses memory_scope_work_item for an atomic operation");
  const Location at = accesses_.locate(here, 0, access_kind(ordering.scope, !only_reads));
  if (at.object && at.object->space == lang::AddressSpace::private_)
    reporter_.fault(here, FaultKind::bad_pointer, "uses an atomic function on private memory",
                    at.object);
  const Lane operand = order_.resolve(here.lane(in.b), in.type);
  const bool only_writes =
      here.site.is_discarded && (plan.op == AtomicOp::exchange || plan.op == AtomicOp::store);
  here.lane(in.out) = here.lane(in.out + 1) = only_writes ? operand : accesses_.load_lane(here, at);
  if (!at.object) return;

  const Lane old = order_.resolve(here.lane(in.out), in.type);
  AtomicOp performed = plan.op;
  Update update{.type = in.type};
  if (plan.op == AtomicOp::compare_exchange) {
    const MemoryOrder on_failure = order_in(here, plan.failure_order, true, false);
    if (on_failure > ordering.order)
      reporter_.fault(here, FaultKind::bad_argument,
                      "asks a compare-exchange for a stronger order on failure than on success");
    update = exchange_if_equal(here, plan, old);
    if (!here.lane(in.out + 1).bits)
      std::tie(performed, ordering.order) = std::pair(AtomicOp::load, on_failure);
  } else if (!only_reads) {
    update = {plan.op, in.type, operand,
              updated(plan.op, in.type, old, operand, here.site.node->id)};
  }
  count_poll(here, at,
             only_writes || (update.op && canonical(in.type, update.stored.bits) != old.bits));
  apply(here, at, old, update);
  if (job_.code.traits.synchronizes)
    races_.synchronize(here.item, *at.object, std::uint64_t{at.index} << 32 | at.offset, performed,
                       ordering);
}

}  // namespace cldelta::reference
