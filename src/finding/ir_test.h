#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "oracle/oracle.h"

namespace cldelta::finding {

/// Enough for llvm-reduce to finish on the IR of a reduced kernel.
constexpr std::chrono::milliseconds ir_patience = std::chrono::seconds(30);

/// repro.ll: LLVM IR with a RUN line that fails as the device's tools did, with no OpenCL front
/// end. llvm-reduce shrinks it for at most `patience`, where it is installed. Empty if the chain
/// does not start with Clang, or if the failure does not show without its front end.
std::string ir_test_for(oracle::Oracle& oracle, const cases::Case& reduced,
                        const device::Device& device, const oracle::DeviceResult& failure,
                        std::chrono::milliseconds patience);

/// Whether a file that begins so is such a test.
bool is_ir_test(std::string_view beginning);

}  // namespace cldelta::finding
