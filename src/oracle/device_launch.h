#pragma once

#include <string>

#include "case/case.h"
#include "device/device.h"
#include "launch/outcome.h"

// A worker does not know parameters' types, so it never lets a guard zone push a buffer over the
// limit for constant buffers. A global buffer of about that size gets its guard zone here instead.
namespace cldelta::oracle {

/// The case's options without the device's own, which the pool adds again.
std::string options_for_pool(const cases::Case& test, const device::Device& device);

/// The case's launch as the device's worker gets it.
launch::Launch launch_for(const cases::Case& test, const device::Device& device);

/// Takes the results out of that launch's outcome, and notes there a write past a buffer.
cases::Results take_results(const cases::Case& test, launch::Outcome& outcome);

}  // namespace cldelta::oracle
