#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace cldelta::oracle {

/// From the least grave to the gravest, so `std::max` gives the verdict of several.
enum class Verdict : std::uint8_t {
  unsupported,
  ok,
  permitted,
  undecided,
  hang,
  runtime_error,
  build_failure,
  compiler_crash,
  wrong_result,
  invalid,
};

std::span<const Verdict> all_verdicts();
/// As the interface spells it: "wrong-result".
std::string_view name_of(Verdict verdict);
std::optional<Verdict> parse_verdict(std::string_view name);

constexpr bool blames_device(Verdict verdict) {
  return verdict >= Verdict::hang && verdict <= Verdict::wrong_result;
}

/// Whether the device ran the case and gave results that the specification allows.
constexpr bool is_right(Verdict verdict) {
  return verdict == Verdict::ok || verdict == Verdict::permitted;
}

/// What `check` exits with, given the gravest verdict of all its cases.
int exit_code(Verdict gravest);

}  // namespace cldelta::oracle
