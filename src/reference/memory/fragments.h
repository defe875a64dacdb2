#pragma once

#include <vector>

#include "reference/memory/contents.h"

namespace cldelta::reference {

/// Carries the bytes of a pointer, or of an uncertain value, through a copy that is made byte by
/// byte. In a register such a byte is an unspecified lane that names its Fragment here. Only the
/// latest are kept, since a copy soon stores what it has loaded.
class Fragments {
 public:
  Lane lane_for(const Contents::Fragment& fragment, lang::Scalar type) {
    kept_.resize(most_kept);
    kept_[++count_ % most_kept] = fragment;
    Lane lane =
        unspecified_lane(canonical(type, fragment.byte), fragment.whole.cause, lang::NodeId::none);
    lane.low = mark;
    lane.high = count_;
    return lane;
  }

  /// Null for any other lane.
  const Contents::Fragment* named_by(const Lane& lane) const {
    if (!is_fragment(lane) || count_ - lane.high >= most_kept) return nullptr;
    const Contents::Fragment& fragment = kept_[lane.high % most_kept];
    return fragment.byte == static_cast<std::uint8_t>(lane.bits) ? &fragment : nullptr;
  }

  bool empty() const { return count_ == 0; }
  static bool is_fragment(const Lane& lane) {
    return lane.certainty == Certainty::unspecified && !lane.is_estimated && lane.low == mark;
  }

 private:
  static constexpr std::uint64_t mark = 0x8000'0000'0000'0001;
  static constexpr std::uint64_t most_kept = 1024;

  std::vector<Contents::Fragment> kept_;
  std::uint64_t count_ = 0;
};

}  // namespace cldelta::reference
