#pragma once

#include <algorithm>
#include <optional>

#include "case/buffer.h"
#include "lang/node.h"
#include "reference/memory/access_log.h"
#include "reference/memory/contents.h"
#include "reference/memory/effective_types.h"
#include "reference/reference.h"

namespace cldelta::reference {

/// A variable, buffer or temporary, with its shadow state.
struct Object {
  Contents contents;
  /// Pointers into it must carry this. 0 for all but private objects, which get a new one each time
  /// that they come to life or die.
  std::uint32_t life = 0;
  std::uint32_t alignment = 1;
  lang::AddressSpace space{};
  bool is_read_only = false;
  bool can_race = false;
  bool is_restricted = false;  ///< Passed to a restrict parameter of the kernel.
  Usage usage;
  AccessLog log;
  EffectiveTypes types;   ///< Only in a kernel that can break the aliasing rules.
  lang::NodeId record{};  ///< The struct or union that it holds, or was first seen as.
  const lang::Node* declaration = nullptr;  ///< For a buffer, its Parameter.
  std::optional<std::uint32_t> argument;
  std::optional<cases::BufferId> buffer;
  const launch::Image* image = nullptr;  ///< Its size and format, if it is one.

  bool can_change() const { return can_race || space == lang::AddressSpace::private_; }
  /// Of a global or constant object: all accesses lie in here.
  ByteRange used_bytes() const {
    return {static_cast<std::uint32_t>(std::min(usage.begin, usage.end)),
            static_cast<std::uint32_t>(usage.end)};
  }
};

}  // namespace cldelta::reference
