#include "family/instruction_set.h"

#include <algorithm>
#include <string>
#include <vector>

namespace cldelta::family {
namespace {

struct Step {
  std::string_view name;
  /// Drivers compile for a model of CPU, such as Haswell, and so use all that it added.
  std::vector<const char*> flags;
};

/// In the order of InstructionSet.
const std::vector<Step>& steps() {
  static const std::vector<Step> table = {
      {"", {}},
      {"SSE2", {"sse2"}},
      {"SSE4.1", {"pni", "ssse3", "sse4_1", "cx16"}},
      {"SSE4.2", {"sse4_2", "popcnt"}},
      {"AVX", {"avx"}},
      {"AVX2", {"avx2", "fma", "f16c", "bmi1", "bmi2", "abm", "movbe"}},
      {"AVX-512", {"avx512f", "avx512cd", "avx512bw", "avx512dq", "avx512vl", "adx"}},
      {"AVX-512 VNNI", {"avx512_vnni"}}};
  return table;
}

}  // namespace

std::string_view name_of(InstructionSet set) { return steps()[static_cast<unsigned>(set)].name; }

InstructionSet instruction_set_of(std::string_view flags) {
  const std::string spaced = " " + std::string(flags) + " ";
  const auto has = [&](std::string flag) { return spaced.find(" " + flag + " ") != spaced.npos; };
  const auto first_lacking = std::ranges::find_if_not(
      steps(), [&](const Step& step) { return std::ranges::all_of(step.flags, has); });
  return static_cast<InstructionSet>(first_lacking - steps().begin() - 1);
}

}  // namespace cldelta::family
