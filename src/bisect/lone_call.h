#pragma once

#include <optional>

#include "finding/cause.h"
#include "reducer/deadline.h"
#include "reducer/failure.h"

namespace cldelta::bisect {

/// Puts the case's calls of library functions, each with the values that it got, into kernels of
/// their own, and returns the first that fails there as the case does.
std::optional<finding::LoneCall> find_lone_call(oracle::Oracle& oracle,
                                                const reducer::Failure& failure,
                                                const reducer::Deadline& deadline);

}  // namespace cldelta::bisect
