#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "case/case.h"
#include "device/device.h"

// The optional parts of OpenCL C that Clang lets a program use on any target. Each function names
// one, for the user.
namespace cldelta::oracle {

/// The version of OpenCL C that the device builds the case in.
unsigned language_version_of(const cases::Case& test, const lang::Target& target);

enum class Extent : std::uint8_t {
  launched_code,  ///< The kernel, what it calls, and all that is no function.
  whole_program,
};

/// A feature or an extension that the program uses and the device lacks.
std::optional<std::string> lacked_feature(const cases::Case& test, const device::Device& device,
                                          Extent extent);

/// An extension that the program uses without the pragma that its version of OpenCL C asks for.
std::optional<std::string> extension_without_pragma(const cases::Case& test,
                                                    const lang::Target& target);

/// The size that the kernel's intel_reqd_sub_group_size asks for.
std::optional<std::uint32_t> required_sub_group_size(const cases::Case& test);

}  // namespace cldelta::oracle
