#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cli/flags.h"
#include "cli/output.h"
#include "interop/load.h"
#include "reducer/failure.h"

// How `reduce` and `bisect` get from their one file to a failure.
namespace cldelta::cli {

inline constexpr int exit_nothing_to_do = 1;

/// The cases of the first operand, whose files the output will then leave alone.
std::vector<interop::Loaded> load_operand(const Arguments& arguments, Output& output);

/// That of the first case that has one: see reducer::pin_failure. `seconds` gets the time that this
/// case took.
std::optional<reducer::Failure> first_failure(oracle::Oracle& oracle,
                                              std::span<const interop::Loaded> cases,
                                              std::span<const device::Device> devices,
                                              unsigned tries, const Output& output,
                                              double* seconds = nullptr);

/// Says what `check` would, and returns its verdict.
oracle::Verdict explain_lack_of_failure(oracle::Oracle& oracle, const cases::Case& test,
                                        std::span<const device::Device> devices,
                                        const Output& output);

/// Throws if the verdict is `unsupported`.
void require_a_device(oracle::Verdict verdict);

}  // namespace cldelta::cli
