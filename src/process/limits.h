#pragma once

#include <cstdint>
#include <optional>
#include <string>

// The resource limits that a user's shell or a batch system has set.
namespace cldelta::process {

struct MemoryLimit {
  std::uint64_t bytes = 0;
  std::string setting;  ///< As the user would write it: "ulimit -v 500000".
};

/// The lower of the limits on this process's address space and on its data, if either is set.
std::optional<MemoryLimit> memory_limit();

/// Whether this process could still allocate so much. Safe in a signal handler.
bool can_allocate(std::uint64_t bytes);

/// Brings `ulimit -s` between 8 and 256 MiB, as far as it may, for the threads and programs that
/// this process starts. Each thread reserves that much, so a huge one leaves no room for any, and
/// with a small one compilers crash. No limit means 8 MiB, since threads then get only 2.
void use_ordinary_stacks();

/// What `ulimit -s` is now.
std::uint64_t stack_limit();

constexpr std::uint64_t usual_stack_bytes = 8 << 20;

}  // namespace cldelta::process
