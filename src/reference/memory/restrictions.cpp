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

bool Restrictions::covers(std::uint32_t object) const {
  return std::any_of(active_.begin(), active_.end(),
                     [&](const Restriction& restriction) { return restriction.object == object; });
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
  for (Restriction& restriction : active_) {
    if (restriction.object != pointer.object) continue;
    const bool through = is_based_on(pointer.based_on, restriction.mark);
    for (std::uint32_t i = 0; i < size; ++i) {
      Use& use = restriction.uses[static_cast<std::uint32_t>(pointer.offset) + i];
      (through ? use.through : use.around) = true;
      use.modified |= writes;
      if (use.through && use.around && use.modified) return restriction.variable;
    }
  }
  return nullptr;
}

}  // namespace cldelta::reference
