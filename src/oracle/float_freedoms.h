#pragma once

#include <optional>
#include <string>

#include "oracle/examine.h"
#include "oracle/result.h"

namespace cldelta::oracle {

/// Why wrong buffers may come from a freedom with floats that the reference's ranges leave out: it
/// would cost every run time, or make the ranges too wide to judge by. It may run the reference
/// again, with the tolerance and the cancellation of `asked`.
std::optional<std::string> rare_float_freedom(const Examined& examined, const lang::Target& target,
                                              const DeviceResult& result,
                                              const reference::Settings& asked);

}  // namespace cldelta::oracle
