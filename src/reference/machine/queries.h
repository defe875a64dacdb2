#pragma once

#include "reference/state/geometry.h"
#include "reference/state/work_item.h"

namespace cldelta::reference {

/// What get_global_id and its kin return.
std::uint64_t answer_query(const Geometry& geometry, const WorkItem& item, Query what,
                           std::uint64_t dimension);

}  // namespace cldelta::reference
