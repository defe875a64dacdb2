#pragma once

#include "launch/protocol.h"
#include "worker/device_memory.h"
#include "worker/opencl.h"

namespace cldelta::worker {

/// A kernel, and a queue to run it on.
struct Loaded {
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  cl_kernel kernel;
};

/// Tells the supervisor of a phase, and notes it in the outcome.
using EnterPhase = void (*)(launch::Phase, launch::Outcome&);

/// Runs one launch on buffers of its own or on those kept, and fills in `outcome` as it goes.
/// Throws ApiError.
void execute(const Loaded& loaded, const launch::Run& run, KeptMemory& kept, EnterPhase enter,
             launch::Outcome& outcome);

}  // namespace cldelta::worker
