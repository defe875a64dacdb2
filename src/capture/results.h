#pragma once

#include <cstdint>
#include <vector>

#include "capture/notes.h"

namespace cldelta::capture {

/// A launch whose case is saved, and whose results are wanted.
struct Watched {
  std::uint64_t number;
  std::vector<Given> given;
  std::vector<std::uint64_t> local;
  Lull lull;  ///< Began before its inputs were read.
};

/// Waits for the launch, and tells cldelta what it returned; nothing if it failed.
void deliver_results(Watched watched, cl_command_queue queue, cl_kernel kernel, cl_event launched);

}  // namespace cldelta::capture
