#pragma once

#include <span>
#include <stdexcept>
#include <variant>
#include <vector>

#include "capture/dispatch.h"
#include "launch/launch.h"

namespace cldelta::capture {

/// What keeps a launch from being recorded, as the end of a sentence: "it uses a pipe".
struct Obstacle : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct NotSet {};
struct SharedVirtualMemory {};
struct Memory {
  cl_mem handle;
  /// Nothing has been stored in it. It holds leftovers of the program's heap, which a case that
  /// goes to a vendor should not.
  bool is_blank = false;
};
/// What a program gave as an argument.
using Given = std::variant<NotSet, launch::Argument, Memory, SharedVirtualMemory>;

/// How much a snapshot would read. Throws Obstacle.
std::uint64_t bytes_to_read(std::span<const Given> given);

/// Starts to read the arguments as a launch would find them that is enqueued now and waits for
/// `waited`. The driver fills in the bytes of `arguments` until all of `reads` have ended. Throws
/// Obstacle, and some reads may then have started.
void start_snapshot(std::span<const Given> given, cl_command_queue queue,
                    std::span<const cl_event> waited, std::vector<launch::Argument>& arguments,
                    std::vector<cl_event>& reads);

/// How the arguments' memory can change in a way that a case does not show; empty if it cannot.
std::string hidden_sharing(std::span<const Given> given);

/// For a read that ended with that error.
Obstacle failed_read(cl_int code);

}  // namespace cldelta::capture
