#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "lang/node.h"
#include "reference/memory/pointer.h"

namespace cldelta::reference {

/// The restrict pointers in scope for one work-item. While one is, a byte that is modified and is
/// accessed through it may be accessed in no other way.
class Restrictions {
 public:
  bool is_watching() const { return !active_.empty(); }

  /// Whether one of them points into the object.
  bool covers(std::uint32_t object) const {
    for (const Restriction& restriction : active_)
      if (restriction.object == object) return true;
    return false;
  }

  /// Returns the pointer, marked so that what is derived from it can be recognized.
  Pointer begin(const lang::Node& variable, Pointer pointer);
  void end(const lang::Node& variable);
  /// Notes an access, and returns the variable whose promise it breaks, or null.
  const lang::Node* access(const Pointer& pointer, std::uint32_t size, bool writes);
  void reset();

 private:
  struct Use {
    bool through = false;
    bool around = false;
    bool modified = false;

    /// Returns whether the uses together break the promise.
    bool add(const Use& other) {
      *this = {through || other.through, around || other.around, modified || other.modified};
      return through && around && modified;
    }
  };
  struct Touched {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    Use use;
  };
  struct Restriction {
    const lang::Node* variable = nullptr;
    std::uint32_t mark = 0;
    std::uint32_t object = 0;
    Use of_all_bytes;
    /// While the uses of all bytes together keep the promise, they are only listed.
    std::vector<Touched> listed;
    std::unordered_map<std::uint32_t, Use> by_byte;
  };
  bool is_based_on(std::uint32_t mark, std::uint32_t ancestor) const;

  std::vector<Restriction> active_;
  /// For each mark from `first_mark_` on, the mark that its pointer had before.
  std::vector<std::uint32_t> parents_;
  std::uint32_t first_mark_ = 1;
};

}  // namespace cldelta::reference
