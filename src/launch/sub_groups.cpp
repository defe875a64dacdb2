#include "launch/sub_groups.h"

namespace cldelta::launch {

std::uint64_t sub_group_count(SubGroups layout, const std::vector<std::uint64_t>& local) {
  const std::uint64_t items = work_items(local);
  const std::uint64_t run = layout.by_rows ? local.at(0) : items;
  return items / run * ((run - 1) / layout.size + 1);
}

std::optional<SubGroups> layout_of(SubGroupAnswer answer, const std::vector<std::uint64_t>& local,
                                   const AskSubGroups& ask) {
  const std::uint64_t items = work_items(local);
  if (items == 0 || answer.max_size == 0 || answer.max_size > UINT32_MAX) return std::nullopt;
  const auto size = static_cast<std::uint32_t>(answer.max_size);
  const bool fits_linear = answer.count == sub_group_count({size, false}, local);
  const bool fits_rows = answer.count == sub_group_count({size, true}, local);
  if (!fits_linear && !fits_rows) return std::nullopt;
  const bool layouts_are_equal = items == local[0] || local[0] % size == 0;
  if (fits_linear != fits_rows || layouts_are_equal) return SubGroups{size, !fits_linear};
  // Two rows of one work-item share a sub-group that has room for both, unless rows are kept apart.
  const SubGroupAnswer column = ask({1, 2});
  if (column.max_size < 2 || column.count == 0 || column.count > 2) return std::nullopt;
  return SubGroups{size, column.count == 2};
}

}  // namespace cldelta::launch
