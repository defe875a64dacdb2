#include "reference/fault.h"

namespace cldelta::reference {
namespace {

constexpr std::array<std::string_view, 17> fault_names = {
    "ill-formed",  "recursion",          "out-of-bounds",   "uninitialized",
    "data-race",   "barrier-divergence", "signed-overflow", "conversion-overflow",
    "misaligned",  "strict-aliasing",    "restrict",        "bad-pointer",
    "const-write", "unsequenced",        "missing-return",  "async-copy",
    "bad-argument"};
static_assert(fault_names.size() == static_cast<std::size_t>(FaultKind::bad_argument) + 1);

constexpr auto fault_kinds = [] {
  std::array<FaultKind, fault_names.size()> kinds{};
  for (std::size_t i = 0; i < kinds.size(); ++i) kinds[i] = static_cast<FaultKind>(i);
  return kinds;
}();

}  // namespace

std::span<const FaultKind> all_fault_kinds() { return fault_kinds; }

std::string_view name_of(FaultKind kind) { return fault_names[static_cast<std::size_t>(kind)]; }

std::optional<FaultKind> parse_fault_kind(std::string_view name) {
  for (const FaultKind kind : fault_kinds)
    if (name_of(kind) == name) return kind;
  return std::nullopt;
}

}  // namespace cldelta::reference
