#pragma once

#include <optional>
#include <vector>

#include "reference/code/emitter.h"
#include "reference/code/sizes.h"

namespace cldelta::reference {

/// Stands in a Place for the fourth lane of a 3-vector.
constexpr Register no_register = INT32_MIN;

/// An l-value: either some registers, or memory at `pointer` plus `offset`.
struct Place {
  lang::Type type;
  Registers registers;
  bool may_be_uninitialized = false;

  Register pointer = 0;
  std::uint32_t offset = 0;
  std::uint32_t alignment = 1;
  bool may_alias = false;  ///< See Site; so too the next two.
  bool is_by_builtin = false;
  bool copies = false;
  bool is_packed_vector = false;  ///< As vload and vstore see it: a 3-vector has no fourth lane.
  /// After a swizzle: the vector in memory, and which of its lanes.
  std::optional<lang::Type> vector;
  std::vector<std::uint8_t> lanes;
  /// The parts of enclosing unions beyond the member that this lies in.
  std::vector<std::pair<Register, Span>> union_tails;

  bool in_registers() const { return !registers.empty(); }
};

/// What a pointer to the type points to.
Place pointee(const Sizes& sizes, Register pointer, const lang::Type& type);
/// The element or member that lies `offset` bytes into a place in memory.
Place part_of(Place whole, const lang::Type& type, std::uint64_t offset);
Place member_of(const Sizes& sizes, Place record, const lang::Node& field);
Place swizzled(Place vector, const lang::Node& swizzle);

/// The alignment left at an offset from an aligned address.
std::uint32_t alignment_at(std::uint32_t alignment, std::uint64_t offset);

}  // namespace cldelta::reference
