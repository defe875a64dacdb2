#pragma once

#include <string>
#include <string_view>

#include "worker/opencl.h"

namespace cldelta::worker {

/// Throws Unsupported if the bytes are no SPIR-V, or of a version that the device does not list.
Handle<cl_program> program_from_spirv(cl_context context, cl_device_id device,
                                      std::string_view module);

/// The first extension of SPIR-V that the module declares; empty if it has none. No query that
/// drivers have in common says which of those they take.
std::string extension_declared_by(std::string_view module);

}  // namespace cldelta::worker
