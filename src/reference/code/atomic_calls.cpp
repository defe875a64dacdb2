#include "reference/code/atomic_calls.h"

#include "reference/refusal.h"

namespace cldelta::reference {
namespace {

AtomicOp atomic_op_of(const lang::Builtin& builtin, const lang::Node& call) {
  using enum lang::Operation;
  switch (builtin.operation) {
    case atomic_add:
    case atomic_inc: return AtomicOp::add;
    case atomic_sub:
    case atomic_dec: return AtomicOp::subtract;
    case atomic_xchg:
    case atomic_flag_test_and_set: return AtomicOp::exchange;
    case atomic_cmpxchg:
    case atomic_compare_exchange_strong:
    case atomic_compare_exchange_weak: return AtomicOp::compare_exchange;
    case atomic_min: return AtomicOp::min;
    case atomic_max: return AtomicOp::max;
    case atomic_and: return AtomicOp::bit_and;
    case atomic_or: return AtomicOp::bit_or;
    case atomic_xor: return AtomicOp::bit_xor;
    case atomic_load: return AtomicOp::load;
    case atomic_store:
    case atomic_flag_clear: return AtomicOp::store;
    default: refuse(call, builtin.name + "()");
  }
}

/// The value that a function without an operand works with.
std::optional<std::uint64_t> implied_operand(lang::Operation operation) {
  using enum lang::Operation;
  if (operation == atomic_inc || operation == atomic_dec || operation == atomic_flag_test_and_set)
    return 1;
  if (operation == atomic_load || operation == atomic_flag_clear) return 0;
  return std::nullopt;
}

/// `rest` are the arguments after the operands: orders, and a scope.
AtomicPlan plan_atomic(Context& cx, const lang::Node& node, const lang::Builtin& builtin,
                       std::span<const Registers> rest) {
  const auto next_or = [&](auto otherwise) {
    if (rest.empty()) return cx.emitter.constant(static_cast<std::uint64_t>(otherwise));
    return std::exchange(rest, rest.subspan(1)).front()[0];
  };
  const MemoryOrder usual =
      builtin.family == lang::Family::atomic ? MemoryOrder::relaxed : MemoryOrder::seq_cst;
  AtomicPlan plan{.op = atomic_op_of(builtin, node),
                  .order = next_or(usual),
                  .is_weak = builtin.operation == lang::Operation::atomic_compare_exchange_weak};
  plan.failure_order = plan.op == AtomicOp::compare_exchange ? next_or(usual) : plan.order;
  plan.scope = next_or(MemoryScope::device);
  if (const RetryLoop* loop = cx.retry_loop; loop && loop->exchange == node.id)
    plan.retried = {loop->op, loop->type, cx.retry_operand};
  return plan;
}

}  // namespace

Registers compile_atomic_call(Context& cx, const lang::Node& node, const lang::Builtin& builtin,
                              const std::vector<Registers>& arguments, bool is_used) {
  const lang::Type& object = *node.child(0).type.element;
  if (builtin.operation == lang::Operation::atomic_init) {
    cx.memory.store(pointee(cx.sizes, arguments[0][0], object), arguments[1], node);
    return {};
  }
  const std::optional<std::uint64_t> implied = implied_operand(builtin.operation);
  const bool compares = atomic_op_of(builtin, node) == AtomicOp::compare_exchange;
  const std::size_t operands = implied ? 0 : compares ? 2 : 1;
  Registers values;
  for (std::size_t i = 1; i <= operands; ++i) values.push_back(arguments[i][0]);
  if (implied) values = {cx.emitter.constant(*implied)};
  // An atomic_uintptr_t takes a ptrdiff_t.
  if (operands == 1) values = cx.operators.convert(node.child(1).type, object, values, node);
  std::optional<Place> expected;
  if (compares && builtin.family == lang::Family::atomic_object) {
    expected = pointee(cx.sizes, values[0], *node.child(1).type.element);
    values[0] = cx.memory.load(*expected, node)[0];
  }

  Code& code = cx.emitter.code();
  const AtomicPlan plan =
      plan_atomic(cx, node, builtin, std::span(arguments).subspan(1 + operands));
  code.atomics.push_back(plan);
  code.traits.has_atomics = true;
  code.traits.has_global_atomics |= object.space != lang::AddressSpace::local;
  code.traits.synchronizes |= builtin.family == lang::Family::atomic_object;
  // Which work-items a narrow scope includes depends on the groups.
  code.traits.reads_grouping |=
      cx.emitter.constant_bits(plan.scope) != static_cast<std::uint64_t>(MemoryScope::device);
  const Register first_operand = cx.emitter.gather(values, node);
  const Register old = cx.emitter.temporary(2);
  const Register succeeded = old + 1;
  Site& site = cx.emitter.emit({.op = Op::atomic,
                                .type = object.scalar,
                                .out = old,
                                .a = arguments[0][0],
                                .b = first_operand,
                                .extra = static_cast<std::uint32_t>(code.atomics.size() - 1)},
                               node);
  site.extent = site.alignment = byte_size(object.scalar);
  site.is_by_builtin = true;
  site.is_discarded = plan.op == AtomicOp::store || (!is_used && !expected);

  if (expected) {
    const Label end = cx.emitter.new_label();
    cx.emitter.emit({.op = Op::jump_if_nonzero,
                     .type = lang::Scalar::i32,
                     .a = succeeded,
                     .extra = static_cast<std::uint32_t>(end)},
                    node);
    cx.memory.store(*expected, {old}, node);
    cx.emitter.bind(end);
    return {succeeded};
  }
  if (node.type.is_void()) return {};
  return cx.operators.convert(object, node.type, {old}, node);
}

}  // namespace cldelta::reference
