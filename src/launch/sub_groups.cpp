#include "launch/sub_groups.h"

namespace cldelta::launch {

std::optional<SubGroups> layout_of(SubGroupAnswer answer, const std::vector<std::uint64_t>& local,
                                   const AskSubGroups& ask) {
  const std::uint64_t items = work_items(local);
  if (items == 0 || answer.max_size == 0 || answer.max_size > UINT32_MAX) return std::nullopt;
  const auto size = static_cast<std::uint32_t>(answer.max_size);
  const auto count_in = [&](std::uint64_t run) { return (run - 1) / size + 1; };
  const std::uint64_t rows = items / local[0];
  const bool fits_linear = answer.count == count_in(items);
  const bool fits_rows = answer.count == rows * count_in(local[0]);
  if (!fits_linear && !fits_rows) return std::nullopt;
  const bool layouts_are_equal = rows == 1 || local[0] % size == 0;
  if (fits_linear != fits_rows || layouts_are_equal) return SubGroups{size, !fits_linear};
  // Two rows of one work-item share a sub-group that has room for both, unless rows are kept apart.
  const SubGroupAnswer column = ask({1, 2});
  if (column.max_size < 2 || column.count == 0 || column.count > 2) return std::nullopt;
  return SubGroups{size, column.count == 2};
}

}  // namespace cldelta::launch
