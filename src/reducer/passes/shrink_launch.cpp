#include <algorithm>

#include "reducer/editing/resize.h"
#include "reducer/pass.h"

namespace cldelta::reducer {

/// Runs fewer work-items: one, one group, those that went wrong, half. Drops dimensions, the offset
/// and an out-of-order queue. Where the last group is smaller, drops it or keeps little else.
Moves shrink_launch(const Subject& subject) {
  using Sizes = std::vector<std::uint64_t>;
  const cases::Step& launch = subject.test.launch();
  Moves moves;
  if (launch.out_of_order)
    moves.push_back({.adjust = [](cases::Case& test) { test.launch().out_of_order = false; },
                     .part = "queue",
                     .worth = 2});
  if (launch.global.empty()) return moves;
  const auto offer = [&](Sizes global, Sizes local, Sizes offset) {
    if (std::optional<Move> move =
            resized(subject, std::move(global), std::move(local), std::move(offset)))
      moves.push_back(std::move(*move));
  };
  const std::size_t dimensions = launch.global.size();
  const Sizes ones(dimensions, 1);
  const bool needs_local =
      subject.kernel && lang::find_attribute(*subject.kernel, "reqd_work_group_size");
  const Sizes group = launch.local.empty() ? ones : launch.local;
  Sizes start = launch.offset;
  start.resize(dimensions);

  offer({1}, needs_local ? Sizes{1} : Sizes{}, {});
  offer(launch.global, launch.local, {});
  if (!launch.local.empty()) offer(group, group, launch.offset);
  if (const auto item = subject.culprit_item()) {
    const Sizes place(item->begin(), item->begin() + static_cast<std::ptrdiff_t>(dimensions));
    offer(ones, needs_local ? ones : Sizes{}, place);
    Sizes group_start = start;
    Sizes up_to = launch.global;
    for (std::size_t d = 0; d < dimensions; ++d) {
      group_start[d] += (place[d] - start[d]) / group[d] * group[d];
      up_to[d] = std::min(up_to[d], group_start[d] - start[d] + group[d]);
    }
    if (!launch.local.empty()) offer(group, group, group_start);
    offer(up_to, launch.local, launch.offset);
  }
  for (std::size_t d = 0; d < dimensions; ++d) {
    const std::uint64_t groups = launch.global[d] / group[d];
    for (const std::uint64_t fewer : {std::uint64_t{2}, groups / 2}) {
      Sizes global = launch.global;
      global[d] = fewer * group[d];
      if (fewer > 0 && fewer < groups) offer(global, launch.local, launch.offset);
    }
    if (const std::uint64_t rest = launch.global[d] % group[d]) {
      const auto with = [d](Sizes sizes, std::uint64_t size) {
        sizes[d] = size;
        return sizes;
      };
      for (const std::uint64_t size : {groups * group[d], group[d] + rest, group[d] + 1, rest})
        if (size > 0 && size < launch.global[d])
          offer(with(launch.global, size), group, launch.offset);
      offer(with(launch.global, rest), with(group, rest),
            with(start, start[d] + groups * group[d]));
      offer(launch.global, with(group, launch.global[d]), launch.offset);
    }
  }
  if (dimensions > 1) {
    const auto but_last = [](Sizes sizes) {
      if (!sizes.empty()) sizes.pop_back();
      return sizes;
    };
    offer(but_last(launch.global), but_last(launch.local), but_last(launch.offset));
  }
  return moves;
}

}  // namespace cldelta::reducer
