#pragma once

#include <vector>

#include "reducer/editing/move.h"
#include "reducer/editing/subject.h"

namespace cldelta::reducer {

/// What making a launch smaller is worth, in nodes: it speeds up every later run, and lets values
/// that differed between work-items be folded.
double worth_of_smaller_launch(const Subject& subject);

/// Whether the last work-group of some dimension is smaller than the others.
bool has_uneven_groups(const cases::Step& launch);

/// A move to other sizes, which also keeps the kernel's reqd_work_group_size true. Nothing if they
/// are the sizes that the case has.
std::optional<Move> resized(const Subject& subject, std::vector<std::uint64_t> global,
                            std::vector<std::uint64_t> local, std::vector<std::uint64_t> offset);

}  // namespace cldelta::reducer
