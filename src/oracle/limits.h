#pragma once

#include <optional>
#include <string>

#include "case/case.h"
#include "device/device.h"
#include "launch/outcome.h"

// What a device need not be able to do. Each function names the limit, for the user.
namespace cldelta::oracle {

/// What the case needs and the device says it lacks, so that there is no point in trying.
std::optional<std::string> unmet_need(const cases::Case& test, const device::Device& device);

/// In bytes. For a sequence, the most of any step.
struct MemoryNeeds {
  std::uint64_t local = 0;
  std::uint64_t constant = 0;
};
MemoryNeeds memory_needs_of(const cases::Case& test);

/// The extension for want of which a chain's tool gave up. It may do so by dying.
std::optional<std::string> extension_lacked_by_tool(const launch::Outcome& failed);

/// A limit that can account for a build or launch that failed.
std::optional<std::string> excuse(const cases::Case& test, const device::Device& device,
                                  const launch::Outcome& failed);

}  // namespace cldelta::oracle
