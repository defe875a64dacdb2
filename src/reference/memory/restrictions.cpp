#include "reference/memory/restrictions.h"

#include <algorithm>

namespace cldelta::reference {

Pointer Restrictions::begin(const lang::Node& variable, Pointer pointer) {
  parents_.push_back(pointer.based_on);
  pointer.based_on = first_mark_ + parents_.size() - 1;
  active_.push_back({.variable = &variable, .mark = pointer.based_on, .object = pointer.object});
  return pointer;
}

void Restrictions::end(const lang::Node& variable) {
  std::erase_if(active_, [&](const Restriction& other) { return other.variable == &variable; });
  if (active_.empty()) reset();
}

void Restrictions::reset() {
  active_.clear();
  first_mark_ += parents_.size();
  parents_.clear();
}

bool Restrictions::is_based_on(std::uint32_t mark, std::uint32_t ancestor) const {
  while (mark > ancestor && mark - first_mark_ < parents_.size())
    mark = parents_[mark - first_mark_];
  return mark == ancestor;
}

const lang::Node* Restrictions::access(const Pointer& pointer, std::uint32_t size, bool writes) {
  constexpr std::size_t most_listed = 1 << 12;
  for (Restriction& restriction : active_) {
    if (restriction.object != pointer.object) continue;
    const bool through = is_based_on(pointer.based_on, restriction.mark);
    const Use use{through, !through, writes};
    restriction.listed.push_back({static_cast<std::uint32_t>(pointer.offset), size, use});
    if (!restriction.of_all_bytes.add(use) && restriction.listed.size() < most_listed) continue;
    bool is_broken = false;
    for (const Touched& touched : restriction.listed)
      for (std::uint32_t i = 0; i < touched.size; ++i)
        is_broken |= restriction.by_byte[touched.offset + i].add(touched.use);
    restriction.listed.clear();
    if (is_broken) return restriction.variable;
  }
  return nullptr;
}

}  // namespace cldelta::reference
