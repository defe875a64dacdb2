#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "reference/memory/memory.h"
#include "reference/state/job.h"

namespace cldelta::reference {

/// A launch's arguments as the kernel gets them.
struct BoundArguments {
  std::vector<std::pair<Register, Lane>> registers;
  /// The object that holds each buffer.
  cases::ByBuffer<std::optional<std::uint32_t>> buffer_objects;
};

/// Adds an object for each buffer, each local buffer, and each struct that is passed by value.
BoundArguments bind_arguments(const Job& job, Memory& memory);

/// As the case gives them.
Contents initial_contents(const cases::NamedBuffer& buffer);
/// As the launch finds them: after earlier steps, they may be uncertain or initialized in part.
Contents initial_contents(const Job& job, cases::BufferId buffer);

}  // namespace cldelta::reference
