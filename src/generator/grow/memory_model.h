#pragma once

#include "generator/grow/scope.h"

// Barriers, fences, and the orders and scopes that they and C11's atomics take.
namespace cldelta::generator {

/// The values are Clang's.
enum class MemoryOrder : std::uint8_t { relaxed, acquire = 2, release, acq_rel, seq_cst };
enum class MemoryScope : std::uint8_t { work_item, work_group, device, all_devices, sub_group };

/// One of the language's own constants, such as CLK_FILTER_LINEAR.
Term named_constant(Draft& draft, std::string name, std::uint64_t value);

/// Each is an argument for a builtin.
NodePtr order_argument(Draft& draft, MemoryOrder order);
NodePtr scope_argument(Draft& draft, MemoryScope scope);
/// Flags that order at least the address space.
NodePtr fence_flags(Draft& draft, AddressSpace space);

/// One that the target has, for an operation that reads, writes or does both.
MemoryOrder draw_order(Draft& draft, bool reads, bool writes);
bool has_device_scope(const Draft& draft);
/// One that the target has, and that is at least as wide as `least`.
MemoryScope draw_scope(Draft& draft, MemoryScope least);

/// A barrier for the work-group that orders the address space.
NodePtr barrier_for(Scope& scope, AddressSpace space);
/// A fence that no other work-item need reach.
NodePtr fence_for(Scope& scope, AddressSpace space);

}  // namespace cldelta::generator
