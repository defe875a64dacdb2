#include "reducer/editing/resize.h"

#include <algorithm>
#include <cmath>

namespace cldelta::reducer {

double worth_of_smaller_launch(const Subject& subject) {
  return 0.15 * static_cast<double>(subject.tokens.size());
}

bool has_uneven_groups(const cases::Step& launch) {
  for (std::size_t d = 0; d < launch.local.size(); ++d)
    if (launch.global[d] % launch.local[d] != 0) return true;
  return false;
}

std::optional<Move> resized(const Subject& subject, std::vector<std::uint64_t> global,
                            std::vector<std::uint64_t> local, std::vector<std::uint64_t> offset) {
  if (std::all_of(offset.begin(), offset.end(), [](std::uint64_t start) { return start == 0; }))
    offset.clear();
  const cases::Step& old = subject.test.launch();
  if (global == old.global && local == old.local && offset == old.offset) return std::nullopt;

  // By the share of its doublings that the launch loses, and a little for losing anything.
  const double before = std::log2(static_cast<double>(launch::work_items(old)) + 1);
  const double after = std::log2(static_cast<double>(launch::work_items(global)) + 1);
  Move move{.part = "sizes", .worth = worth_of_smaller_launch(subject) * (1.1 - after / before)};
  if (subject.kernel && lang::find_attribute(*subject.kernel, "reqd_work_group_size")) {
    if (local.empty()) return std::nullopt;
    lang::Function kernel = subject.kernel->as<lang::Function>();
    for (lang::Attribute& attribute : kernel.attributes)
      if (attribute.name == "reqd_work_group_size") (attribute.arguments = local).resize(3, 1);
    move.edits = {
        lang::replace(*subject.kernel, lang::with_form(*subject.kernel, std::move(kernel)))};
  }
  move.adjust = [global, local, offset](cases::Case& test) {
    test.launch().global = global;
    test.launch().local = local;
    test.launch().offset = offset;
  };
  return move;
}

}  // namespace cldelta::reducer
