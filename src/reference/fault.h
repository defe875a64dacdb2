#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "lang/type.h"

namespace cldelta::reference {

/// The ways in which a kernel can be invalid.
enum class FaultKind : std::uint8_t {
  ill_formed,
  recursion,
  out_of_bounds,
  uninitialized,
  data_race,
  barrier_divergence,
  signed_overflow,
  conversion_overflow,
  misaligned,
  strict_aliasing,
  restrict_violation,
  bad_pointer,
  const_write,
  unsequenced,
  missing_return,
  async_copy,
  bad_argument,
};

std::span<const FaultKind> all_fault_kinds();
/// As the interface spells it: "out-of-bounds".
std::string_view name_of(FaultKind kind);
std::optional<FaultKind> parse_fault_kind(std::string_view name);

using GlobalId = std::array<std::uint64_t, 3>;

/// What makes a kernel invalid.
struct Fault {
  FaultKind kind{};
  lang::NodeId node{};  ///< The operation at fault: the operator, cast, call, Load or Assign.
  std::uint32_t line = 0;
  GlobalId work_item{};
  std::string message;                    ///< Whole, with line, work-item and values.
  std::optional<std::uint32_t> argument;  ///< The buffer concerned, if there is one.
  /// Known to change no result of this launch. The kernel is invalid all the same.
  bool is_harmless = false;
  std::optional<std::size_t> step;  ///< In a sequence, from 0.
};

}  // namespace cldelta::reference
