#pragma once

#include <cstdint>
#include <string_view>

#include "reducer/editing/syntax.h"

namespace cldelta::reducer {

/// A memory_order or a memory_scope, with the value that Clang gives it.
struct MemoryConstant {
  std::string_view name;
  std::uint64_t bits = 0;
};

/// Each list goes from the plainest to the most demanding, as its values do.
inline constexpr MemoryConstant memory_orders[] = {{"memory_order_relaxed", 0},
                                                   {"memory_order_acquire", 2},
                                                   {"memory_order_release", 3},
                                                   {"memory_order_acq_rel", 4},
                                                   {"memory_order_seq_cst", 5}};
inline constexpr MemoryConstant memory_scopes[] = {{"memory_scope_work_group", 1},
                                                   {"memory_scope_device", 2}};

/// Whether the node is a Literal whose name starts so.
inline bool is_named_constant(const Node& node, std::string_view prefix) {
  return node.is<lang::Literal>() && node.as<lang::Literal>().spelling.starts_with(prefix);
}

inline Edit replaced_by(const Node& literal, const MemoryConstant& constant) {
  return lang::replace(
      literal, lang::with_form(literal, lang::Literal{constant.bits, std::string(constant.name)}));
}

}  // namespace cldelta::reducer
