#include "reference/machine/addresses.h"

#include <algorithm>

namespace cldelta::reference {

std::uint64_t Addresses::expose(const ExecutionPoint& here, const Lane& pointer_lane) {
  if (pointer_lane.certainty != Certainty::pointer) return pointer_lane.bits;
  reporter_.doubt(here, "an address is read as a number, and devices place objects as they like");
  constexpr std::uint64_t gap = 4096;
  const Pointer pointer = Pointer::of(pointer_lane);
  auto found = std::find_if(exposed_.begin(), exposed_.end(), [&](const auto& entry) {
    return entry.second.object == pointer.object;
  });
  if (found == exposed_.end()) {
    const std::uint64_t used =
        exposed_.empty() ? 0 : exposed_.back().first + exposed_.back().second.end;
    found = exposed_.emplace(
        found, (used / gap + 2) * gap,
        Pointer{.object = pointer.object, .end = memory_[pointer.object].contents.size()});
  }
  found->second.life = pointer.life;
  return found->first + pointer.offset;
}

Lane Addresses::recover_pointer(std::uint64_t address) const {
  for (auto [base, pointer] : exposed_) {
    if (address - base > pointer.end) continue;
    pointer.offset = static_cast<std::int64_t>(address - base);
    return pointer.lane();
  }
  return exact_lane(address);
}

}  // namespace cldelta::reference
