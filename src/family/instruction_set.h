#pragma once

#include <cstdint>
#include <string_view>

namespace cldelta::family {

/// The steps of x86-64 that drivers compile for. A CPU that has one has all before it.
enum class InstructionSet : std::uint8_t {
  none,  ///< Of any other architecture, and of a mode that names no instruction set.
  sse2,
  sse4_1,
  sse4_2,
  avx,
  avx2,
  avx512,
  avx512_vnni,
};

/// "AVX2"; empty for none.
std::string_view name_of(InstructionSet set);

/// The last step that a CPU has whole. `flags` are those of /proc/cpuinfo, between spaces.
InstructionSet instruction_set_of(std::string_view flags);

}  // namespace cldelta::family
