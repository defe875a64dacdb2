#pragma once

#include <optional>

#include "reducer/deadline.h"
#include "reducer/reducer.h"
#include "reducer/search/user_test.h"

namespace cldelta::reducer {

/// Cuts a large failure to the work-group that went wrong, or to as few more as it takes, and to
/// the data that they use. Candidates are made one at a time, and fail in a fresh worker. The first
/// is tried even past the deadline: that costs less than to write the large case out. Nothing if
/// none fails. `user_test` may be null.
std::optional<CroppedFailure> crop_failure(oracle::Oracle& oracle, const Failure& failure,
                                           const Settings& settings, const Deadline& deadline,
                                           UserTest* user_test, Statistics& statistics);

}  // namespace cldelta::reducer
