#pragma once

#include <string>
#include <vector>

#include "launch/outcome.h"

namespace cldelta::worker {

/// A name that is not mangled stays as it is.
std::string demangled(const std::string& symbol);

/// Takes the frames of LLVM's stack dump out of what a tool printed. Those of LLVM's own crash
/// handler are dropped, as are those that the dump gives only by an address that differs each run.
std::vector<launch::Frame> take_stack_dump(std::string& printed);

}  // namespace cldelta::worker
