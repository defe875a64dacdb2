#pragma once

#include <optional>
#include <string>
#include <vector>

#include "device/device.h"

namespace cldelta::device {

class Pool;

/// A kernel `probe` for one work-item, whose one argument is a buffer of that many zeros.
struct MacroProbe {
  std::string source;
  std::size_t bytes = 0;
};
MacroProbe macro_probe(const std::vector<std::string>& names);

/// What `probe_macros` returns, from that buffer.
std::optional<std::vector<std::string>> read_macro_probe(const std::vector<std::string>& names,
                                                         const launch::Bytes& output);

/// Those of `names` that the device's compiler defines under `options`, as NAME=VALUE, ready for
/// lang::Target::macros. Costs one build. Nothing if the device fails at it.
std::optional<std::vector<std::string>> probe_macros(Pool& pool, const Device& device,
                                                     const std::vector<std::string>& names,
                                                     const std::string& options = {});

}  // namespace cldelta::device
