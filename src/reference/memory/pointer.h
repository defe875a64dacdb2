#pragma once

#include <cstdint>

#include "reference/values/lane.h"

namespace cldelta::reference {

/// A pointer with its provenance. A null pointer, or one made up from an integer, is instead an
/// exact Lane.
struct Pointer {
  std::uint32_t object = 0;
  std::int64_t offset = 0;
  /// The member, sub-array or sub-buffer that it may reach.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t life = 0;      ///< Which of a private object's lives it points into.
  std::uint32_t based_on = 0;  ///< The restrict pointer that it was derived from; 0 for none.

  static Pointer of(const Lane& lane) {
    return {static_cast<std::uint32_t>(lane.origin), static_cast<std::int64_t>(lane.bits),
            static_cast<std::uint32_t>(lane.low),    static_cast<std::uint32_t>(lane.low >> 32),
            static_cast<std::uint32_t>(lane.high),   static_cast<std::uint32_t>(lane.high >> 32)};
  }

  Lane lane() const {
    return {.bits = static_cast<std::uint64_t>(offset),
            .certainty = Certainty::pointer,
            .origin = lang::NodeId{object},
            .low = begin | std::uint64_t{end} << 32,
            .high = life | std::uint64_t{based_on} << 32};
  }

  /// Whether it reaches `size` bytes from where it points. Offsets stay far from overflow.
  bool covers(std::uint32_t size) const { return offset >= begin && offset + size <= end; }
};

}  // namespace cldelta::reference
