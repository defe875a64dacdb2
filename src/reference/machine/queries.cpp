#include "reference/machine/queries.h"

namespace cldelta::reference {

std::uint64_t answer_query(const Geometry& geometry, const WorkItem& item, Query what,
                           std::uint64_t dimension) {
  const bool exists = dimension < geometry.global.size();
  switch (what) {
    case Query::global_id: return exists ? item.global_id[dimension] : 0;
    case Query::local_id: return exists ? item.local_id[dimension] : 0;
    case Query::group_id: return exists ? item.group->id[dimension] : 0;
    case Query::global_offset: return exists ? geometry.offset[dimension] : 0;
    case Query::global_size: return exists ? geometry.global[dimension] : 1;
    case Query::local_size: return exists ? item.group->extent[dimension] : 1;
    case Query::enqueued_local_size: return exists ? geometry.local[dimension] : 1;
    case Query::group_count: return exists ? geometry.groups_along(dimension) : 1;
    case Query::sub_group_size: return item.sub_group->size;
    case Query::max_sub_group_size: return geometry.sub_groups.size;
    case Query::sub_group_count: return item.group->sub_groups.size();
    case Query::enqueued_sub_group_count: return geometry.sub_group_sizes(geometry.local).size();
    case Query::sub_group_id: return item.sub_group->id;
    case Query::sub_group_local_id: return item.sub_group_local_id();
    case Query::dimensions: return geometry.dimensions;
    case Query::local_linear_id: return item.number - item.group->first_item;
    case Query::global_linear_id: break;
  }
  std::uint64_t linear = 0;
  for (unsigned i = geometry.global.size(); i-- > 0;)
    linear = linear * geometry.global[i] + item.global_id[i] - geometry.offset[i];
  return linear;
}

}  // namespace cldelta::reference
