#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cldelta::process {

/// Confines this process, which must have one thread, and all that it starts: no core files, a cap
/// on memory, no network, no leaving the process group, and writes only to `scratch`, to device
/// nodes and to its own entry in /proc. Returns the mechanisms that the system lacks: "seccomp",
/// "landlock", "memory cap".
std::vector<std::string> enter_sandbox(const std::string& scratch, std::uint64_t memory_limit);

}  // namespace cldelta::process
