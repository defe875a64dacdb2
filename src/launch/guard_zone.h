#pragma once

#include <cstddef>
#include <cstdint>

#include "launch/launch.h"

// Known bytes after a buffer, which show a write past its end. None stand in front: that would make
// every argument a sub-buffer, and so test other code in the driver than an application runs.
namespace cldelta::launch {

constexpr std::uint64_t guard_zone_bytes = 1024;

constexpr std::uint8_t guard_byte(std::size_t offset) {
  return static_cast<std::uint8_t>(0xa5 + 29 * offset);
}

/// Lengthens the contents to that size.
inline void add_guard_zone(Bytes& contents, std::size_t guarded_size) {
  contents.reserve(guarded_size);
  while (contents.size() < guarded_size) contents.push_back(guard_byte(contents.size()));
}

/// Cuts the contents back to that size. False if what is cut off has changed.
inline bool strip_guard_zone(Bytes& contents, std::size_t size) {
  bool is_intact = true;
  for (std::size_t at = size; at < contents.size(); ++at)
    is_intact = is_intact && contents[at] == guard_byte(at);
  contents.resize(size);
  return is_intact;
}

}  // namespace cldelta::launch
