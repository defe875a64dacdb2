#pragma once

#include <string>
#include <vector>

// Programs that a worker runs in place of a driver's compiler, or before it.
namespace cldelta::launch {

/// A program, looked for on PATH if it has no slash, and its arguments. No shell reads them.
using Words = std::vector<std::string>;

// The files in the folder where tools run. Their names are the same in every run and reproducer.
constexpr const char* tool_source = "kernel.cl";
constexpr const char* tool_output = "kernel.out";
constexpr const char* tool_temporary = "kernel.tmp";

}  // namespace cldelta::launch
