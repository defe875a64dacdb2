#pragma once

#include <optional>

#include "corpus/status.h"
#include "reducer/reducer.h"

namespace cldelta::corpus {

/// Runs a corpus's case in a fresh worker. Nothing if the device is not to blame, or if the case
/// could hang it and it is a GPU.
std::optional<reducer::Failure> fresh_failure(oracle::Oracle& oracle, const cases::Case& test,
                                              const Status& status, const device::Device& device);

/// Finds the triggers and the cause of such a failure. The status tells which drivers pass the
/// case. Of the settings it heeds `budget` and `cancellation`.
Study study_failure(oracle::Oracle& oracle, const reducer::Failure& failure, const Status& status,
                    const reducer::Settings& limits);

}  // namespace cldelta::corpus
