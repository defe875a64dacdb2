#include "reference/limits.h"

#include <fmt/core.h>

#include "reference/refusal.h"

namespace cldelta::reference {

std::uint32_t checked_object_size(std::uint64_t bytes) {
  if (bytes > max_object_bytes)
    throw Refusal{Status::limit, fmt::format("an object of {} bytes is past the reference's limit "
                                             "of {}",
                                             bytes, max_object_bytes)};
  return static_cast<std::uint32_t>(bytes);
}

}  // namespace cldelta::reference
