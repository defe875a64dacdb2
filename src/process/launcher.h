#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/optional.hpp>
#include <boost/type_traits.hpp>
// Last, since Boost.Process 1.81 uses the two above without including them.
#include <boost/process/v2/process.hpp>

#include "process/command.h"
#include "process/spawn.h"

// Only for this folder's sources: Boost's headers take long to compile.
namespace cldelta::process {

namespace asio = boost::asio;
using Process = boost::process::v2::process;

/// A launcher for Boost.Process that calls posix_spawn, where Boost's own fork. The command fills
/// in the plan's program, arguments, environment and folder. Throws if it cannot be started.
Process launch_process(asio::io_context& events, const Command& command, SpawnPlan plan);

/// Of a process that has been awaited.
Exit exit_of(const Process& process);

}  // namespace cldelta::process
