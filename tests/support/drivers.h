#pragma once

#include <filesystem>
#include <string>

namespace cldelta::tests {

/// Some systems have no package of it, such as Debian 13.
inline constexpr const char* oclgrind_library = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";

inline bool has_oclgrind() { return std::filesystem::exists(oclgrind_library); }

/// The selector of the real driver that is the quickest to start, for a test that any will do for.
inline std::string quick_driver() { return has_oclgrind() ? "oclgrind" : "pocl"; }

}  // namespace cldelta::tests
