#include "generator/grow/atomics.h"

#include <algorithm>

#include "generator/grow/kernel_io.h"
#include "generator/grow/pointers.h"
#include "generator/grow/statements.h"

namespace cldelta::generator {
namespace {

/// One atomic builtin, and how to reach the memory that it works on.
struct AtomicUse {
  Scope& scope;
  const lang::Builtin& builtin;
  const lang::Signature& signature;
  MemoryScope reach = MemoryScope::device;

  Operation operation = builtin.operation;
  Type cell_type = lang::unqualified(*signature.parameters.front().element);
  Type type = numeric_type(cell_type.scalar);
  bool is_local = signature.parameters.front().element->space == AddressSpace::local;
  bool is_flag = cell_type.builtin_name == lang::BuiltinName::atomic_flag_;
  bool is_weak = operation == Operation::atomic_compare_exchange_weak;
  bool compares = is_weak || operation == Operation::atomic_cmpxchg ||
                  operation == Operation::atomic_compare_exchange_strong;

  /// What is compared with must often be what the cell holds.
  Bound contents() const { return compares ? Bound{1, true} : usual_bound(type.scalar); }

  std::size_t operand_count() const {
    const bool takes_none = is_flag || operation == Operation::atomic_load ||
                            operation == Operation::atomic_inc ||
                            operation == Operation::atomic_dec;
    return compares ? 2 : takes_none ? 0 : 1;
  }
  std::size_t order_count() const { return compares ? 2 : 1; }
  bool takes_scope() const {
    return signature.parameters.size() > 1 + operand_count() + order_count();
  }

  NodePtr address_of(const Term& cell) const {
    // Features tell 64-bit atomics on local memory by the pointer's type.
    const bool may_be_generic = cell_type.is_atomic && lang::byte_size(type.scalar) == 4;
    const Term address = cell.address();
    if (may_be_generic && scope.random.chance(scope.palette.weight("generic", 15)))
      return address.to(generic_if_possible(address.type()));
    return scope.build.convert(address, signature.parameters.front());
  }

  void add_orders(Nodes& arguments) const {
    Draft& draft = scope.draft;
    const bool only_writes =
        operation == Operation::atomic_store || operation == Operation::atomic_flag_clear;
    const MemoryOrder order = draw_order(draft, !only_writes, operation != Operation::atomic_load);
    arguments.push_back(order_argument(draft, order));
    if (compares) {
      // A failure stores nothing, and must not be the stronger of the two.
      const bool is_relaxed = order == MemoryOrder::release || scope.random.chance(50);
      arguments.push_back(order_argument(draft, is_relaxed ? MemoryOrder::relaxed
                                                : order == MemoryOrder::acq_rel
                                                    ? MemoryOrder::acquire
                                                    : order));
    }
    if (takes_scope()) arguments.push_back(scope_argument(draft, reach));
  }

  Term call(const Term& cell, const Nodes& operands) const {
    Nodes arguments{address_of(cell)};
    append(arguments, operands);
    if (arguments.size() < signature.parameters.size()) add_orders(arguments);
    return scope.draft.term(
        scope.build.builtin_call(builtin.name, signature.result, std::move(arguments)));
  }

  Term grow_operand(Scope& place, const Bound& need) const {
    return grow_value(place, type, need, place.random.below(2)).term.to(type);
  }

  /// A call with grown operands. C11's compare-exchange needs a variable, and is not made here.
  Term grow_call(Scope& place, const Term& cell) const {
    Nodes operands;
    if (compares) operands.push_back(grow_operand(place, contents()));
    if (operand_count() > 0) operands.push_back(grow_operand(place, usual_bound(type.scalar)));
    return call(cell, operands);
  }

  Term relaxed_call(const char* name, const Type& result, const Term& cell) const {
    Draft& draft = scope.draft;
    return draft.term(
        scope.build.builtin_call(name, result,
                                 {address_of(cell), order_argument(draft, MemoryOrder::relaxed),
                                  scope_argument(draft, reach)}));
  }

  /// An access that no other work-item makes at the same time.
  Term read(const Term& cell) const {
    if (!cell_type.is_atomic) return cell;
    return is_flag ? relaxed_call("atomic_flag_test_and_set_explicit",
                                  numeric_type(Scalar::boolean), cell)
                   : relaxed_call("atomic_load_explicit", type, cell);
  }
  NodePtr initialize(const Term& cell) const {
    if (is_flag) return relaxed_call("atomic_flag_clear_explicit", Type{}, cell);
    const Term value = grow_value(scope, type, contents(), 0).term;
    if (!cell_type.is_atomic) return cell.set(value);
    return scope.build.builtin_call("atomic_init", Type{}, {address_of(cell), value.to(type)});
  }

  Term add_cells(std::uint64_t count) const {
    Type element = cell_type;
    element.is_volatile = scope.palette.permits("volatile") && scope.random.chance(50);
    return is_local ? add_local(scope.draft, element, count)
                    : add_state(scope.draft, element, count, {.bound = contents()});
  }
};

void enable_atomics(Draft& draft, const AtomicUse& use) {
  if (use.builtin.is_extension_spelling)
    draft.enable(lang::atomics_extension(use.operation, use.type.scalar, use.is_local));
  if (!use.cell_type.is_atomic || lang::byte_size(use.type.scalar) < 8) return;
  draft.enable("cl_khr_int64_base_atomics");
  draft.enable("cl_khr_int64_extended_atomics");
}

/// Reads the cell and tries to swap in a function of its value, until that succeeds.
Nodes retry_loop(const AtomicUse& use, Scope& scope, const Term& cell) {
  Nodes statements;
  const Term change =
      declare_temporary(scope, "t", use.type, grow_term(scope, use.type, 1), statements);
  const Term seen = declare_temporary(
      scope, "t", use.type, use.cell_type.is_atomic ? use.read(cell).node : nullptr, statements);
  const Term next = use.type.is_floating() ? seen + change : seen ^ change;
  statements.push_back(
      use.cell_type.is_atomic
          ? scope.build.while_(use.call(cell, {seen.address(), next}).with(UnaryOp::logical_not),
                               scope.build.block({}))
          : scope.build.do_while(seen.set(cell), use.call(cell, {seen, next}).differs(seen)));
  return statements;
}

/// C11's compare-exchange, once: it says whether it stored, and leaves the old value in a variable.
Nodes single_exchange(const AtomicUse& use, Scope& scope, const Term& cell) {
  Nodes statements;
  const Term expected =
      declare_temporary(scope, "t", use.type, use.grow_operand(scope, use.contents()), statements);
  const Term desired = use.grow_operand(scope, usual_bound(use.type.scalar));
  statements.push_back(publish(scope, use.call(cell, {expected.address(), desired})));
  statements.push_back(publish(scope, expected));
  return statements;
}

/// The call, and perhaps a plain store before it and a read after it, which must keep their order.
Nodes among_other_accesses(const AtomicUse& use, Scope& scope, const Term& cell) {
  Nodes statements;
  if (!use.cell_type.is_atomic && scope.random.chance(30))
    statements.push_back(grow_assignment(scope, {cell, usual_bound(use.type.scalar)}, 0));
  const Term call = use.grow_call(scope, cell);
  statements.push_back(call.type().is_void() ? call.node : publish(scope, call));
  if (scope.random.chance(30)) statements.push_back(publish(scope, use.read(cell)));
  return statements;
}

/// Each work-item has a cell to itself, so the value that it gets back is certain.
Nodes work_on_own_cells(const AtomicUse& use) {
  Scope& scope = use.scope;
  Draft& draft = scope.draft;
  const Term cells = use.add_cells(use.is_local ? group_size(draft) : item_count(draft));
  const Term cell = cells[use.is_local ? local_number(draft) : item_number(draft)];
  Nodes statements;
  if (use.is_local) statements.push_back(use.initialize(cell));
  append(statements, under_some_control(scope, [&](Scope& inner) {
           if (use.is_weak ||
               (use.compares && inner.palette.permits("loop") && inner.random.chance(60)))
             return retry_loop(use, inner, cell);
           return use.compares && use.cell_type.is_atomic ? single_exchange(use, inner, cell)
                                                          : among_other_accesses(use, inner, cell);
         }));
  if (use.is_local) statements.push_back(publish(scope, use.read(cell)));
  return statements;
}

/// Work-items share a few cells. Their order shows neither in the cells nor, but for the tickets
/// of a plain counter, in any result.
Nodes work_on_shared_cells(const AtomicUse& use) {
  Scope& scope = use.scope;
  Draft& draft = scope.draft;
  const bool counts = use.operand_count() == 0 ||
                      (use.operation == Operation::atomic_add && use.type.is_integral());
  if (counts && !use.is_local && scope.random.chance(40)) {
    const Term counter = use.add_cells(1)[0];
    const Nodes step(use.operand_count(),
                     draft.build.literal(use.type, scope.random.between(1, 3)));
    return {publish(scope, use.call(counter, step))};
  }
  const std::uint64_t most_cells = use.is_local ? smallest_group(draft) : 4;
  const std::uint64_t count = std::min<std::uint64_t>(scope.random.between(1, 4), most_cells);
  const Term cells = use.add_cells(count);
  Nodes statements;
  if (use.is_local) {
    const Term own = local_number(draft);
    statements.push_back(scope.build.if_(own < count, use.initialize(cells[own])));
    statements.push_back(barrier_for(scope, AddressSpace::local));
  }
  append(statements, under_some_control(scope, [&](Scope& inner) {
           return Nodes{use.grow_call(inner, cells[grow_index(inner, count, 0)])};
         }));
  if (use.is_local) {
    statements.push_back(barrier_for(scope, AddressSpace::local));
    statements.push_back(publish(scope, use.read(cells[grow_index(scope, count, 0)])));
  }
  return statements;
}

}  // namespace

Nodes grow_atomic_use(Scope& scope, const Overload& overload) {
  Draft& draft = scope.draft;
  AtomicUse use{scope, *overload.builtin, overload.signature};
  // What a flag holds is the device's choice, so none is in a buffer. Only a loop makes up for a
  // weak exchange's failures.
  if ((use.is_flag && !use.is_local) || (use.is_weak && !scope.palette.permits("loop"))) return {};
  enable_atomics(draft, use);
  const bool commutes = use.operation <= Operation::atomic_xor && !use.compares &&
                        use.operation != Operation::atomic_xchg;
  const bool can_meet = use.is_local ? scope.palette.permits("barrier")
                                     : !use.cell_type.is_atomic || has_device_scope(draft);
  const bool is_shared = commutes && can_meet && scope.random.chance(65);
  if (use.takes_scope() || !has_device_scope(draft))
    use.reach = draw_scope(draft, is_shared && !use.is_local && use.cell_type.is_atomic
                                      ? MemoryScope::device
                                      : MemoryScope::work_group);
  return is_shared ? work_on_shared_cells(use) : work_on_own_cells(use);
}

}  // namespace cldelta::generator
