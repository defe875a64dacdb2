#pragma once

#include <optional>
#include <span>
#include <string>

#include "device/device.h"
#include "oracle/result.h"

namespace cldelta::oracle {

/// What one device did with the case in question.
struct Testimony {
  const device::Device* device = nullptr;
  Verdict verdict{};
};

/// For a failure of a driver that runs SPIR-V from tools: a sentence that says whether the producer
/// or the consumer is at fault, or names both. Nothing for any other device or result.
std::optional<std::string> producer_or_consumer(const device::Device& route,
                                                const DeviceResult& result,
                                                std::span<const Testimony> others);

}  // namespace cldelta::oracle
