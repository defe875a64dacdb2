#pragma once

#include "oracle/oracle.h"

namespace cldelta::oracle {

/// As Oracle::check with `settings.sample_past`, but where a sample leaves a question, it looks
/// further. Where devices differ, the sample takes in the groups that wrote there. No device is
/// blamed on a sample, since another group may be at fault: a failure makes the reference run all
/// groups, if they take at most 16 times those steps, and is otherwise `undecided`.
CaseResult check_large_launch(Oracle& oracle, const cases::Case& test,
                              std::span<const device::Device> devices,
                              const std::optional<cases::Recording>& recording,
                              const reference::Settings& settings);

}  // namespace cldelta::oracle
