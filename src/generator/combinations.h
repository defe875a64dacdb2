#pragma once

#include <cstdint>
#include <vector>

#include "lang/program.h"
#include "reference/trace.h"

namespace cldelta::generator {

/// Sorted hashes, for each operation that ran: of it with its type and the constructs around it,
/// and of it with the operation that takes its result.
std::vector<std::uint64_t> combinations_of(const lang::Program& program,
                                           const reference::Trace& trace);

}  // namespace cldelta::generator
