#pragma once

#include <functional>
#include <string>

#include "launch/protocol.h"

namespace cldelta::worker {

/// Runs the build's tools in order, in an empty folder below `scratch` that holds the source, until
/// one fails. `announce` is called before each. Returns the output file's bytes, if there is one.
std::string run_tools(const launch::Build& build, const std::string& scratch,
                      const std::function<void(const std::string& tool)>& announce,
                      launch::Outcome& outcome);

}  // namespace cldelta::worker
